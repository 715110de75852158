import json

import pytest
from django.core.management import CommandError

from portal.evaluation.claims.labelled import SAMPLE, Claim, samples
from portal.evaluation.claims.sets import claims_in
from tests.portal.evaluation.claims.published import (
    EVIDENCE,
    HEALTHVER,
    MEDEC,
    SCORES,
    STATEMENT,
    TRIALS,
    write,
    write_lines,
    write_summaries,
    write_table,
)

HEADER, *ROWS = HEALTHVER


@pytest.mark.parametrize(
    ("rows", "saved"),
    [
        (HEALTHVER, {}),
        (HEALTHVER, {"encoding": "utf-16", "delimiter": "\t"}),
        (HEALTHVER, {"encoding": "gbk", "delimiter": ";", "above": "健康声明核对数据集\r\n\r\n"}),
        ([[cell.upper() for cell in HEADER], [], *ROWS, [""] * 4], {"encoding": "utf-8-sig"}),
        ([row[::-1] for row in HEALTHVER], {"lineterminator": "\r"}),
    ],
)
def test_a_table_reads_alike_however_it_was_saved(tmp_path, rows, saved):
    write_table(tmp_path / "notes" / "any" / "Test.CSV", rows, **saved)
    assert claims_in(tmp_path)["healthver"] == [
        Claim("Potassium was 3.1 mmol/L.", (EVIDENCE,), True),
        Claim("Potassium was 100 mmol/L.", (EVIDENCE,), False),
        Claim("The patient has 肺炎.", (EVIDENCE,), False),
    ]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([HEADER, ["1", "a", "b", "Maybe"]], "row 2: “label” is “Maybe”, and must be one of"),
        ([HEADER, ["1", "a", "", "Refutes"]], "row 2: “claim” is empty"),
        ([HEADER, ["1", "a", "b", "Refutes", "c"]], "more cells than the header"),
        ([row[:3] for row in HEALTHVER], "one column named “label”"),
        ([HEADER], "No labelled claims"),
    ],
)
def test_a_fault_in_a_table_is_named(tmp_path, rows, message):
    with pytest.raises(CommandError, match=message):
        claims_in(write_table(tmp_path / "dev.csv", rows))


def test_medec_gives_a_pair_for_each_error(tmp_path):
    source = ("He has a cough. He takes aspirin.",)
    assert claims_in(write_table(tmp_path / "MEDEC.csv", MEDEC))["medec"] == [
        Claim("He takes aspirin.", source, True),
        Claim("He takes warfarin.", source, False),
    ]


def test_commas_in_lines_of_prose_are_not_the_separator(tmp_path):
    prose = "\n".join(["Cough, fever"] * 9)
    folder = write_table(
        tmp_path / "dev.tsv", [HEADER, ["1", prose, "b", "Neutral"]], delimiter="\t"
    )
    assert claims_in(folder)["healthver"] == [Claim("b", (prose,), False)]


def test_a_summary_is_true_only_if_every_fact_is(tmp_path):
    scores = [SCORES[0], ["100%", "0,0", "0"], ["0,5", "0", "0"], ["1", "0.25", "0"]]
    claims = claims_in(write_summaries(tmp_path, scores))["mts-dialog"]
    assert [claim.is_true for claim in claims] == [True, False, False]


def test_scores_must_match_their_summaries(tmp_path):
    with pytest.raises(CommandError, match="2 rows of scores for 3 summaries"):
        claims_in(write_summaries(tmp_path, SCORES[:3]))
    with pytest.raises(CommandError, match="must be a number from 0 to 1"):
        claims_in(write_summaries(tmp_path, [*SCORES[:3], ["50", "0", "0"]]))
    (tmp_path / "Manual-Scores.csv").unlink()
    with pytest.raises(CommandError, match="one of their scores"):
        claims_in(tmp_path)


def test_nli4ct_reads_alike_as_lines_and_as_published(tmp_path):
    write_lines(tmp_path / "lines" / "trials.jsonl", TRIALS)
    lines = write_lines(tmp_path / "lines" / "test.jsonl", [STATEMENT])
    published = write(tmp_path / "zip" / "dev.json", json.dumps({"an id": STATEMENT}, indent=4))
    for number, trial in enumerate(TRIALS):
        write(published / "CT json" / f"{number}.json", json.dumps(trial, indent=4))
    sources = (
        "Primary trial, Results\nOutcome:\nNausea 4/20",
        "Secondary trial, Results\nRash 1/9",
    )
    expected = [Claim(STATEMENT["Statement"], sources, True)]
    assert claims_in(lines)["nli4ct"] == claims_in(published)["nli4ct"] == expected
    write_lines(lines / "trials.jsonl", TRIALS[:1])
    with pytest.raises(CommandError, match=r"test.jsonl:1: No file has .* “NCT2”"):
        claims_in(lines)


def test_a_sample_keeps_pairs_together_in_any_order(monkeypatch):
    def sample(claims):
        return samples({"set": claims, "empty": []}, 100, lambda claim: claim.sources)

    claims = [Claim("-", (f"source {n}",), label) for n in range(20) for label in (True, False)]
    monkeypatch.setenv(SAMPLE, "6")
    [taken] = sample(claims).values()
    assert sample(claims[::-1]) == {"set": taken}
    assert (len(taken), len({claim.sources for claim in taken})) == (6, 3)
    monkeypatch.setenv(SAMPLE, "0")
    with pytest.raises(CommandError, match="above 0"):
        sample(claims)
