"""A row as whom it is about, their stay, and entries. No file and no database."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, cast

from django.utils.translation import gettext as _

from governance.privacy import identifiers
from governance.privacy.identifiers import Identifier
from knowledge.facts import Fact, Kind, Moment, Status
from knowledge.text.folding import fold, is_han
from portal.chart.entries import UNFILED, Address, Entry, Stamp, Unreadable, withdrawal
from portal.chart.fhir.visits import CLASSES, SEXES
from portal.chart.notes import found_in
from portal.chart.tables import care, orders, problems, results
from portal.chart.tables.layouts import NUMBERS, Role, Subject
from portal.chart.tables.rows import Line, Reader, Row
from portal.chart.tables.states import is_amended, is_void, status_of, unknown_status

READERS: dict[str, Callable[[Row], Iterator[Fact]]] = {
    Subject.DIAGNOSES: problems.diagnoses,
    Subject.ALLERGIES: problems.allergies,
    Subject.RESULTS: results.results,
    Subject.ORDERS: orders.orders,
    Subject.DOSES: orders.doses,
    Subject.REPORTS: care.reports,
    Subject.PROCEDURES: care.procedures,
    Subject.LINES: care.lines,
    Subject.NOTES: care.notes,
}
# 1 and 2 are those of both GB/T 2261.1 and ISO 5218.
_SEXES = SEXES | {"男性": "male", "女性": "female", "1": "male", "2": "female"}
_PRIVATE = {
    Role.OTHER_ID: identifiers.Kind.ID,
    Role.OTHER_NAME: identifiers.Kind.NAME,
    Role.PHONE: identifiers.Kind.PHONE,
    Role.ADDRESS: identifiers.Kind.ADDRESS,
}
_AN_ID = re.compile(r"(?=.*\d)[!-~]+")
REMEMBERED = 5000
NUMBERED = "#"  # Begins the key of a row that has a number of its own.


class Who(NamedTuple):
    numbers: tuple[tuple[Role, str], ...]
    issuer: str  # Of the first number.
    name: str
    sex: str
    born: Moment | None
    died: Moment | None
    identifiers: tuple[Identifier, ...]


class Visit(NamedTuple):
    number: str
    ordinal: str  # Among the patient's admissions.
    fact: Fact | None  # Where the row says when it began.


@dataclass(slots=True)
class Reading:
    """An entry's identifier is as yet only its key among one patient's rows."""

    who: Who
    visit: Visit
    entries: list[Entry]


def read(reader: Reader, line: Line) -> Reading:
    """Raises `Unreadable`, with the cause."""
    if line.fault:
        raise Unreadable(line.fault)
    row = Row(reader, line.cells)
    who, visit = _whose(row)
    if not (who.numbers or visit.number):
        raise Unreadable(_("It has no patient's number. A name alone never finds a chart."))
    facts = READERS[reader.layout.subject](row) if reader.layout.subject in READERS else ()
    return Reading(who, visit, [_entry(row, fact) for fact in facts])


def _whose(row: Row) -> tuple[Who, Visit]:
    """Row after row is about one patient, so this is read only when its cells change."""
    reader = row.reader
    if reader.layout.subject is Subject.ENCOUNTERS:
        return _who(row), _visit(row)
    cells = tuple([row.cells[at] for at in reader.of_the_patient])
    if cells not in reader.patients:
        if len(reader.patients) >= REMEMBERED:
            reader.patients.clear()
        reader.patients[cells] = _who(row), _visit(row)
    return cast(tuple[Who, Visit], reader.patients[cells])


def _who(row: Row) -> Who:
    numbers = [(role, n) for role in NUMBERS if row.has(role) and (n := row.number(role))]
    # A column called "Patient" may hold names, and a row of zeros stands for no number.
    named = [n for role, n in numbers if role is Role.PATIENT_ID and not _AN_ID.fullmatch(n)]
    numbers = [(role, n) for role, n in numbers if n not in named and n.strip("0")]
    first = next((role for role in NUMBERS if row.has(role)), None)
    issuer = row.reader.layout.issuer if numbers and numbers[0][0] is first else ""
    given, family = row.said(Role.GIVEN), row.said(Role.FAMILY)
    whole = family + given if family and is_han(family[0]) else f"{given} {family}".strip()
    private = [
        Identifier(kind, text[:200])
        for role, kind in _PRIVATE.items()
        if row.has(role)
        for text in row.texts(role)
    ]
    return Who(
        tuple(numbers),
        issuer,
        (row.said(Role.PERSON) or whole or "".join(named))[:200],
        _SEXES.get(fold(row[Role.SEX]).removesuffix(".0"), ""),
        _day(row.moment(Role.BORN)),
        row.moment(Role.DIED),
        tuple(private),
    )


def _day(moment: Moment | None) -> Moment | None:
    if not moment or moment.precision != "minute":
        return moment
    return Moment(moment.time.replace(hour=0, minute=0, second=0, microsecond=0), "day")


def _visit(row: Row) -> Visit:
    is_subject = row.reader.layout.subject is Subject.ENCOUNTERS
    number, count = row.number(Role.VISIT), row.number(Role.VISIT_COUNT)
    if not (start := row.moment(Role.ADMITTED)):
        if is_subject:
            raise Unreadable(_("It has no date."))
        return Visit(number, count, None)
    end = row.moment(Role.DISCHARGED)
    if end and end.time.date() < start.time.date():
        raise Unreadable(_("The discharge is before the admission."))
    stated = (Status.CANCELLED if is_void(row) else status_of(row)) if is_subject else None
    fact = Fact(
        source=UNFILED,
        kind=Kind.ENCOUNTER,
        name=row[Role.NAME] if is_subject else "",
        category=CLASSES.get(fold(row[Role.SETTING])) or _setting(row),
        status=Status.DONE if end and stated is not Status.CANCELLED else stated or Status.UNKNOWN,
        codes=row.codes(Kind.ENCOUNTER, row.said(Role.CODE)) if is_subject else (),
        text=row.said(Role.DISPOSITION),
        at=start,
        until=end,
        site=row.said(Role.WARD),
        reason=row.said(Role.REASON) if is_subject else "",
        author=row.said(Role.AUTHOR) if is_subject else "",
    )
    return Visit(number, count, fact)


def _setting(row: Row) -> str:
    header = fold(row.filled(Role.ADMITTED)[0][0])
    if row.said(Role.INPATIENT) or any(word in header for word in ("院", "admi", "ry")):
        return "inpatient"
    return "outpatient" if row.said(Role.OUTPATIENT) else "other"


def _entry(row: Row, fact: Fact) -> Entry:
    if word := unknown_status(row):
        fact = replace(fact, comment=f"{fact.comment}\nstatus: {word}".lstrip())
    if is_void(row):
        entry = withdrawal(fact.kind)
    else:
        entry = Entry(fact=fact, is_amended=is_amended(row))
        entry.dependants = found_in(fact) if fact.kind is Kind.NOTE else ()
    entry.address = Address("", _key(row, fact))
    if (issued := row.moment(Role.ISSUED)) and issued.precision == "minute":
        entry.stamp = Stamp(changed_at=issued.time)
    return entry


def _key(row: Row, fact: Fact) -> str:
    """What stays the same when a row is corrected. Several items may share one report's number."""
    code = row[Role.CODE] if fact.kind is not Kind.CONDITION else ""
    item = f"{code}|{fold(row[Role.NAME] if code else fact.name)}"
    if fact.kind is Kind.OBSERVATION:
        item += f"|{fold(row[Role.SITE])}|{fold(row[Role.ORGANISM])}"
    elif fact.kind in (Kind.MEDICINE, Kind.CONDITION):
        item = f"{fact.category}|{fact.rank or item}"
    number = row.number(Role.ID)
    is_series = fact.category == "given" or row.has(Role.VALUE_AT) or row.has(Role.MEASURE)
    if number and not is_series and len(number.lstrip("0")) > 5:  # A shorter one is soon reused.
        return f"{NUMBERED}{number}|{item}"
    time = fact.at and (fact.at.time.timestamp() if fact.at.precision == "minute" else fact.at)
    stay = (Role.VISIT, Role.VISIT_COUNT, Role.INPATIENT)
    return (
        f"|{number}|{item}|{time or (*map(row.number, stay), str(row.moment(Role.ADMITTED))[:10])}"
    )
