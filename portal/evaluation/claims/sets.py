"""What each public set's labels say about a claim and its source."""

from pathlib import Path
from typing import NamedTuple

from django.utils.translation import gettext as _

from portal.evaluation.claims.labelled import Claim
from portal.evaluation.claims.nli4ct import statements_in
from portal.evaluation.claims.tables import Folder, Row, fault

SUMMARIES = ("Dialogue", "Reference Summary", "Automatic Summary")
SCORES = ("FactualPrecision", "HallucinationRate", "OmissionRate")


class Summary(NamedTuple):
    """A machine's summary of a dialogue, with the scores that people gave it."""

    text: str
    dialogue: str
    reference: str
    precision: float
    hallucination: float
    omission: float | None


def claims_in(path: Path) -> dict[str, list[Claim]]:
    folder = Folder(path)
    sets = {
        "healthver": _healthver(folder),
        "medec": _medec(folder),
        "mts-dialog": [_claim_of(summary) for summary in summaries_in(folder)],
        "nli4ct": statements_in(folder),
    }
    if not any(sets.values()):
        message = _(
            "No labelled claims are here. It needs files of HealthVer, MEDEC or NLI4CT, or"
            " MTS-Dialog's automatic summaries with their manual scores."
        )
        raise fault(path, message)
    return sets


def summaries_in(folder: Folder) -> list[Summary]:
    """The scores have no ids: they follow the summaries of their folder row by row."""
    texts, scores = list(folder.tables(*SUMMARIES)), list(folder.tables(*SCORES))
    places = [file.path.parent for file, _rows in texts + scores]
    for file, _rows in texts + scores:
        if len(texts) != len(scores) or places.count(file.path.parent) != 2:
            message = _("Keep one file of automatic summaries and one of their scores in a folder.")
            raise fault(file.name, message)
    summaries: list[Summary] = []
    for (_file, rows), (file, marks) in zip(texts, scores, strict=True):
        if len(rows) != len(marks):
            message = _("It has %(scores)d rows of scores for %(summaries)d summaries.")
            raise fault(file.name, message % {"scores": len(marks), "summaries": len(rows)})
        summaries += map(_summary_of, rows, marks)
    return summaries


def _summary_of(row: Row, marks: Row) -> Summary:
    dialogue, reference, text = map(row.text, SUMMARIES)
    precision, hallucination, omission = SCORES
    is_scored = not marks.text(omission).startswith(
        ("-", "−", "－")
    )  # The published file has some -1.
    omitted = marks.share(omission) if is_scored else None
    return Summary(
        text, dialogue, reference, marks.share(precision), marks.share(hallucination), omitted
    )


def _claim_of(summary: Summary) -> Claim:
    """A fact that is merely wrong, such as an age, lowers the precision and is no hallucination."""
    is_true = summary.precision == 1 and summary.hallucination == 0
    return Claim(summary.text, (summary.dialogue,), is_true)


def _healthver(folder: Folder) -> list[Claim]:
    """Evidence that is neutral is a wrong citation, whether or not the claim is true elsewhere."""
    labels = {"Supports": True, "Refutes": False, "Neutral": False}
    return [
        Claim(row.text("claim"), (row.text("evidence"),), row.one_of("label", labels))
        for row in folder.rows("evidence", "claim", "label")
    ]


def _medec(folder: Folder) -> list[Claim]:
    """The corrected text is the source of the sentence before and after its correction."""
    columns = ("Corrected Text", "Corrected Sentence", "Error Sentence")
    claims = []
    for row in folder.rows("Error Flag", *columns):
        if row.one_of("Error Flag", {"1": True, "0": False}):
            # Its lines are broken in mid-sentence.
            source, right, wrong = (" ".join(row.text(column).split()) for column in columns)
            claims += [Claim(right, (source,), True), Claim(wrong, (source,), False)]
    return claims
