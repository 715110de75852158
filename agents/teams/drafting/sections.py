"""The reads and the sections that several of the team's documents have."""

from agents.teams.definition import DICTATION, Field, Read
from knowledge.facts import Text

STAY = (
    Read("patient"),
    Read("encounters"),
    Read("conditions"),
    Read("allergies", "history"),
    Read("medicines"),
    Read("observations"),
    Read("reports"),
    Read("critical_limits"),
    Read("procedures"),
    Read("notes"),
    Read("documents"),
    Read(DICTATION),
)


def stay_and_before(*, results: int, notes: int) -> tuple[Read, ...]:
    """The stay, with the standing history and so many days of what led to it."""
    return (
        Read("patient"),
        Read("encounters", "history"),
        Read("conditions", "history"),
        Read("allergies", "history"),
        Read("medicines", "history", categories=("home", "discharge", "order")),
        Read("observations", "history", days=results),
        Read("reports", "history", days=results),
        Read("critical_limits"),
        Read("procedures"),
        Read("notes", "history", days=notes),
        Read("documents", "history", days=notes),
        Read(DICTATION),
    )


ALERTS = ("dictation_risks", "allergy_risks")

PATIENT = Field(
    name="patient",
    title=Text("一般情况", "Patient details"),
    compute=("age_and_sex", "admitted_when"),
)
ALLERGIES = Field(
    name="allergies", title=Text("过敏史", "Allergies"), compute=("allergies_as_taken",), slot=True
)
MEDICINES = Field(
    name="medicines",
    title=Text("在用药物", "Medicines now ordered"),
    compute=("medicines_running",),
)
RESULTS = Field(
    name="results",
    title=Text("辅助检查", "Results"),
    compute=("dictated_results", "results_that_stand"),
    listed=True,
)
EXAMINATION = Field(
    name="examination",
    title=Text("查体", "Examination"),
    compute=("dictated_examination",),
    slot=True,
)
