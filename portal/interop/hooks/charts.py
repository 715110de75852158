"""What we add to a call: the chart, if the person who asks may open it."""

from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate

from agents.teams.definition import Read
from agents.teams.reading import prescribing
from agents.teams.reading.chart import when
from agents.teams.reading.prescribing.context import DAYS
from agents.teams.reading.tested import IN_WORDS, PREGNANCY, SKIN_TEST
from agents.tools.registry import BUILT_IN
from agents.tools.sharing import sharing
from governance.access.models import Grant
from governance.access.rights import Right, encounters_of, opening
from governance.accounts.models import User
from governance.sources import Source
from governance.subjects.models import Encounter, Patient
from knowledge.facts import Fact, Kind
from portal.chart.fhir.values import string
from portal.chart.pages.choosing import foremost
from portal.chart.writing.names import facts_called
from portal.chart.writing.people import Person
from portal.interop.hooks.calls import Call
from portal.interop.hooks.reading import Sent
from portal.interop.launch import recognising
from portal.interop.roster import person_called

# The pharmacy's scope, less the results that no rule looks at: a long stay has 30,000.
SCOPE = (
    *(read for read in prescribing.SCOPE if read.tool != "observations"),
    Read("observations", "history", days=DAYS, tests=("creatinine", PREGNANCY, SKIN_TEST)),
    Read("observations", "history", days=DAYS, tests=("egfr", "weight", IN_WORDS), hours=14 * 24),
)
NOTE_CHARACTERS = 60_000  # What can be read in a call's time.
SUMMARIES = ("admission", "first_progress", "discharge")


@dataclass(frozen=True, slots=True)
class Opened:
    patient: Patient
    stay: Encounter | None
    is_the_calls_stay: bool  # Or else it is only the one in progress.


@dataclass(frozen=True, slots=True)
class Who:
    person: User | None
    record: Person | None  # No card may depend on it: it says whether we hold the patient.
    chart: Opened | None


def who_in(call: Call) -> Who:
    caller, hospital = call.caller, call.caller.organisation
    number = recognising.staff_number(caller, call.user, call.staff_resource())
    person = person_called(hospital, number) if number else None
    described = call.resource(call.patient)
    names = recognising.names_of_patient(caller, call.patient, described)
    record = recognising.patient_called(hospital, names)
    if record and _is_born_otherwise(record, string(described, "birthDate")):
        record = None
    opened = opening(record.chart_id, Right.READ, by=person) if record and person else None
    if not (opened and record):
        return Who(person, record, None)
    patient, stay = opened[0], None
    if call.encounter:
        names = recognising.names_of_stay(call.encounter, call.resource(call.encounter))
        stay = recognising.stay_called(record, names)
    in_progress = None if stay else foremost(list(encounters_of(patient).filter(is_open=True)))
    return Who(person, record, Opened(patient, stay or in_progress, stay is not None))


@sharing()
def facts_of(chart: Opened, sent: Sent, now: datetime) -> list[Fact]:
    """As the pharmacy reads them, less those of which the call has a newer word."""
    patient = chart.patient
    scope = Grant(organisation=patient.organisation, patient=patient, encounter=chart.stay)
    answers = (each for read in SCOPE for each in BUILT_IN[read.tool].call(scope, read, now))
    outdated = {str(each.fact_id) for each in facts_called(patient.organisation_id, sent.restated)}
    return [each for each in answers if isinstance(each, Fact) and each.source.id not in outdated]


def notes_left_out(facts: list[Fact]) -> set[Source]:
    """The oldest, but for those that sum a stay up. What was extracted from them still counts."""
    notes = (fact for fact in facts if fact.kind is Kind.NOTE)
    ranked = sorted(notes, key=lambda note: (note.category in SUMMARIES, when(note)), reverse=True)
    sizes = accumulate(len(note.text) for note in ranked)
    return {note.source for note, size in zip(ranked, sizes, strict=True) if size > NOTE_CHARACTERS}


def _is_born_otherwise(record: Person, born: str) -> bool:
    """A birth date never finds a patient, but it can object."""
    shared = min(len(born), len(record.born), len("2026-03-01"))
    return born[:shared] != record.born[:shared]
