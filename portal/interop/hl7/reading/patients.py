"""PID, NK1 and MRG: who a message is about."""

import re
from collections.abc import Iterator

from django.utils.translation import gettext as _

from governance.privacy.identifiers import Identifier, Kind
from knowledge.facts import Status
from portal.chart.entries import Address, Unreadable
from portal.chart.fhir.identity import LONGEST, MOST
from portal.chart.fhir.visits import SEXES
from portal.interop.hl7.fields import Field
from portal.interop.hl7.message import Group, Segment
from portal.interop.hl7.reading import values
from portal.interop.hl7.reading.updates import Context, Number, Numbering, Values, Who, stated

_SEXES = SEXES | {"o": "other", "a": "other", "1": "male", "2": "female"}  # GB/T 2261.1's too.
_PREFERRED = ("MR", "MRN", "PI", "PT", "")  # HL7 table 0203.
_NOT_OF_A_RECORD = {"SS", "NI", "DL", "PPN", "VN", "AN", "MC", "MA", "CZ"}
# Where names, numbers, telephones and addresses stand.
_PERSONAL = {
    "PID": ((5, 6, 9), (2, 3, 4, 18, 19, 20, 21), (13, 14, 40), (11,)),
    "NK1": ((2, 26, 30), (12, 33, 37), (5, 6, 31), (4, 32)),
    "GT1": ((3, 4, 45), (2, 12), (6, 7, 46), (5,)),
    "IN1": ((16,), (36, 49), (), (19,)),
}


def who(group: Group, context: Context) -> Who:
    pid = group.first("PID")
    if not (number := number_in([pid[3], pid[2], pid[4]], context.numbering)):
        raise Unreadable(_("PID-3 has no record number of this hospital."))
    names = pid[5].repeats
    legal = next((each for each in names if each[7].code == "L" and values.name(each)), names[0])
    sex = _SEXES.get(pid[8].code.lower()) or _SEXES.get(pid[8].part(2).lower())
    said = stated(
        name=(pid[5], values.name(legal)), at=(pid[7], values.birthday(pid[7], context.zone))
    )
    said |= {"category": sex or "unknown"} if sex or pid[8].is_null else {}
    found = {(k, text[:LONGEST]) for each in group.all(*_PERSONAL) for k, text in _personal(each)}
    identifiers = tuple(Identifier(kind, text) for kind, text in sorted(found) if text)
    return Who(number=number, values=said | _life(pid, context), identifiers=identifiers[:MOST])


def number_in(fields: list[Field], numbering: Numbering) -> Number | None:
    """The record number among a patient's identifiers, in the first field that has one."""
    for field in fields:
        listed = [each for each in field.repeats if values.number(each)]
        if fitting := [each for each in listed if _may_be_ours(each, numbering)]:
            best = min(fitting, key=lambda each: _preference(each, numbering))
            return _number(best, listed, numbering)
    return None


def authority_of(identifier: Field) -> str:
    """As FHIR would give it for a system."""
    namespace, universal, kind = (identifier[4].part(at) for at in (1, 2, 3))
    prefix = {"ISO": "urn:oid:", "UUID": "urn:uuid:"}.get(kind.upper(), "")
    oid = f"urn:oid:{namespace}" if re.fullmatch(r"[0-2](\.\d+)+", namespace) else namespace
    return (prefix + universal if universal else oid)[: 2 * values.LONGEST_NAME]


def _is_named(identifier: Field, numbering: Numbering) -> bool:
    spellings = {authority_of(identifier), identifier[4].part(1), identifier[4].part(2)} - {""}
    ours = {numbering.issuer.casefold(), *numbering.authorities}
    return any(each.casefold() in ours for each in spellings)


def _may_be_ours(identifier: Field, numbering: Numbering) -> bool:
    if identifier[5].code in _NOT_OF_A_RECORD:
        return False
    return not numbering.authorities or not identifier[4] or _is_named(identifier, numbering)


def _preference(identifier: Field, numbering: Numbering) -> tuple[bool, int]:
    kind = identifier[5].code
    rank = _PREFERRED.index(kind) if kind in _PREFERRED else len(_PREFERRED)
    return not _is_named(identifier, numbering), rank


def _number(best: Field, listed: list[Field], numbering: Numbering) -> Number:
    value, authority = values.number(best), authority_of(best)
    record = Address(numbering.issuer or authority, value)
    others = [
        Address(authority_of(each), values.number(each))
        for each in listed[:20]
        if each[5].code in _PREFERRED[:-1] and authority_of(each) not in ("", authority, record[0])
    ]
    called = [record, Address(authority, value), Address("", value), *others]
    own = _alias(called[1]) if authority and not _is_named(best, numbering) else ""
    return Number(record, tuple(dict.fromkeys(map(_alias, called))), own)


def _alias(record: Address) -> str:
    return f"Patient?identifier={'|'.join(filter(None, record))}"


def _life(pid: Segment, context: Context) -> Values:
    if died := values.moment(pid[29], context.zone):
        return {"status": Status.DONE, "until": died}
    if pid[30].code == "Y":
        return {"status": Status.DONE} | stated(until=(pid[29], None))
    is_alive = pid[30].code == "N" or pid[29].is_null or pid[30].is_null
    return {"status": Status.ACTIVE, "until": None} if is_alive else {}


def _personal(segment: Segment) -> Iterator[tuple[Kind, str]]:
    """All that must never leave the hospital."""
    names, numbers, phones, addresses = (
        [each for at in places if segment[at] for each in segment[at].repeats[:20]]
        for places in _PERSONAL[segment.name]
    )
    yield from ((Kind.NAME, values.name(each)) for each in names)
    yield from ((Kind.ID, each.part(1)) for each in numbers)
    for each in phones:
        yield Kind.EMAIL, each.part(4)
        yield from ((Kind.PHONE, each.part(at)) for at in (1, 7, 12))
    for each in addresses:
        yield from ((Kind.ADDRESS, each[at].part(1)) for at in (1, 2, 3, 5))
