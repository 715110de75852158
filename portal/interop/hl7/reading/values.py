"""HL7's data types."""

import re
from datetime import datetime, tzinfo
from functools import lru_cache

from django.utils.translation import gettext as _

from knowledge.facts import Code, Moment
from knowledge.text.folding import is_han, narrow
from portal.chart.entries import Unreadable
from portal.chart.fhir.values import joined, table
from portal.chart.measures import LOINC
from portal.chart.tables.layouts import Column, Layout, Role, Subject
from portal.chart.tables.rows import ICD10, Reader, Row
from portal.chart.times import moment_of
from portal.interop.hl7.fields import Field
from portal.interop.hl7.message import Group, Segment

LONGEST_NAME = 100  # Of a number or a code, so that several fit in one index entry.
# HL7 table 0396, as FHIR spells them, so that one mapping of codes serves both.
SYSTEMS = table(
    {
        LOINC: "LN, LOINC",
        ICD10: "I10, ICD10, ICD-10",
        f"{ICD10}-cm": "I10C, ICD10CM",
        "http://hl7.org/fhir/sid/icd-9-cm": "I9, I9C, I9CDX, ICD9, ICD-9",
        "http://snomed.info/sct": "SCT, SNM, SNM3, SNOMED, SNOMED-CT",
        "http://www.nlm.nih.gov/research/umls/rxnorm": "RXNORM, RXN",
        "http://www.whocc.no/atc": "WC, ATC",
    }
)
_TIME = re.compile(r"(\d{4})(\d\d)?(\d\d)?(?:(\d\d)(\d\d)?(\d\d)?(?:\.?(\d{1,6}))?)?([+-]\d{4})?")


def moment(field: Field, zone: tzinfo) -> Moment | None:
    return _moment(field.part(1), zone) if field else None


@lru_cache(maxsize=1024)
def _moment(text: str, zone: tzinfo) -> Moment | None:
    """A day is the same day in every zone, so its offset is left out."""
    if not (found := _TIME.fullmatch(narrow(text))):
        return moment_of(text, zone)
    year, month, day, hour, minute, second, fraction, offset = found.groups("")
    written = "-".join(filter(None, (year, month, day)))
    if hour:
        written += f"T{hour}:{minute or '00'}:{second or '00'}.{fraction or '0'}{offset}"
    return moment_of(written, zone)


def birthday(field: Field, zone: tzinfo) -> Moment | None:
    """As written: a birth at 00:00 in another zone must not move to the day before."""
    text = narrow(field.part(1))
    return _moment(text[:8] if text[:8].isdecimal() else re.split("[ T]", text)[0], zone)


def instant(field: Field, zone: tzinfo) -> datetime | None:
    """Only of a time that is fine enough to put messages in order."""
    found = moment(field, zone)
    return found.time if found and found.precision == "minute" else None


def number(field: Field) -> str:
    """An identifier's own value."""
    if len(text := narrow(field.part(1))) > LONGEST_NAME:
        raise Unreadable(_("The id is longer than %(limit)d characters.") % {"limit": LONGEST_NAME})
    return text


def words(coded: Field) -> str:
    """What a CE or CWE is called: its text, its other or original text, or else its code."""
    return coded.part(2) or coded.part(5) or coded.part(9) or coded.part(1) or coded.part(4)


def key(coded: Field) -> str:
    return narrow(coded.part(1) or words(coded))[:LONGEST_NAME]


def codes(coded: Field, usual: str = "") -> tuple[Code, ...]:
    """A lone word with no system is a name, and no code."""
    pairs = (coded.part(1), coded.part(3) or usual), (coded.part(4), coded.part(6))
    return tuple(
        Code(SYSTEMS.get(system.upper(), system), narrow(code))
        for code, system in pairs
        if code and (system or coded.part(2))
    )


def unit(coded: Field) -> str:
    """In "10^9/L" and "kg/m^2" the caret is a power that its sender did not escape."""
    if coded.part(2)[:1].isdecimal() and re.search(r"(?:10|m)$", coded.part(1)):
        return f"{coded.part(1)}^{coded.part(2)}"
    code = coded.part(1)
    return coded.part(2) or code if code.isdecimal() or not code else code


def name(field: Field, start: int = 1) -> str:
    """Of an XPN or, from its second component, of an XCN."""
    family = field[start].part(1)
    given = [each for each in (field.part(start + 1), field.part(start + 2)) if each]
    if any(map(is_han, family)):
        return family + "".join(given)
    return " ".join(filter(None, [*given, family]))


def people(field: Field) -> str:
    return joined(name(each, 2) or each.part(1) for each in field.repeats)


def prose(field: Field) -> str:
    """Of a TX or an FT, in which each repeat is a line."""
    return "\n".join(each.text for each in field.repeats)


def remarks(segments: Group | list[Segment]) -> str:
    return "\n".join(prose(each[3]) for each in segments if each.name == "NTE").strip()


def as_row(cells: dict[Role, str], zone: tzinfo) -> Row:
    """So that a value, a flag or a drug is read just as it is in a table."""
    filled = {role: cell for role, cell in cells.items() if cell or role is Role.VALUE}
    return Row(_reader(tuple(filled), zone), list(filled.values()))


@lru_cache(maxsize=256)
def _reader(roles: tuple[Role, ...], zone: tzinfo) -> Reader:
    layout = Layout(subject=Subject.NOTHING, columns=tuple(Column(r, r) for r in roles))
    return Reader(layout, list(roles), zone, datetime.min.replace(tzinfo=zone))
