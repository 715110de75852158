import json
from contextlib import nullcontext
from io import StringIO

import pytest
from django.core.management import call_command

from portal.evaluation.claims.baselines import baselines_for
from tests.portal.evaluation.claims.published import HEALTHVER, MEDEC, write_table
from tests.scripted_model import deploy


def test_sets_are_scored_and_pooled(db, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("portal.evaluation.claims.suite.scratch_installation", nullcontext)
    monkeypatch.setenv("COUNTERSIGN_EMBEDDING_MODEL", "none")
    write_table(tmp_path / "healthver" / "dev.csv", HEALTHVER)
    write_table(tmp_path / "medec" / "test.csv", MEDEC)
    call_command("evaluate", "claims", str(tmp_path), "--json", stdout=(printed := StringIO()))
    scores = json.loads(printed.getvalue())
    assert scores["cases"] == 5
    assert list(scores["metrics"].pop("sets")) == ["healthver", "medec"]
    assert scores["metrics"] == {
        "true": 2,
        "accepted": 2,
        "verbatim": 1,
        "faulty": 3,
        "let_through": 0,
        "overlap_let_through": 1,
        "embedding_let_through": None,
        "let_through_ci95": [0, 0.5615],
        "ratio": 0,
        "meets_target": None,
    }
    assert "medec: the checker accepts 1 of 1 true claims, too few" in capsys.readouterr().err


def test_baselines_score_a_sentence(hospital, reviewer, scripted_model, tmp_path, monkeypatch):
    monkeypatch.setenv("COUNTERSIGN_CACHE", str(tmp_path))
    model = deploy(scripted_model, hospital, reviewer, job="embedding")
    source, same, other = "Cough and fever. Takes aspirin.", "Takes aspirin.", "Takes warfarin."
    overlap, similarity = baselines_for("set", [source, same, other], model).values()
    assert (overlap(same, (source,)), overlap(other, (source,))) == (1, 0.5)
    assert similarity(same, (source,)) == pytest.approx(1)
    assert 0 < similarity(other, (source,)) < 0.9
    assert overlap.centralities(source) == [3, 2]
