"""Allergies (AL1, IAM), diagnoses (DG1) and procedures (PR1)."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from knowledge.facts import Kind, Status
from knowledge.text.folding import fold
from portal.chart.entries import Unreadable
from portal.chart.fhir.problems import NO_ALLERGEN, graded
from portal.chart.fhir.services import is_operation
from portal.chart.fhir.values import joined, table
from portal.chart.tables import problems
from portal.chart.tables.layouts import Role
from portal.interop.hl7.fields import Field
from portal.interop.hl7.message import Group, Segment
from portal.interop.hl7.reading import values
from portal.interop.hl7.reading.updates import Context, Listing, Update, stated

ALLERGIES = "AllergyIntolerance"
VISIT = "{visit}"  # In a name, it stands for the stay or visit that the chart finds.
_SEVERITIES = {"SV": "severe", "MO": "moderate", "MI": "mild", "U": ""}  # HL7 table 0128.
# HL7 table 0438. Doubt does not rule an allergy out.
_CLINICAL = table({Status.ACTIVE: "C", Status.SUSPECTED: "U, P, S, D", Status.RESOLVED: "I"})
_USES = {"A": "入院", "F": "出院", "W": ""}  # HL7 table 0052, as a table's column has it.


def allergies(group: Group, context: Context) -> Iterator[Update | Listing]:
    """One that a later list leaves out stays: many senders list only what is new."""
    for segment in group.all("AL1", "IAM"):
        if segment.name == "AL1" and (segment[3].is_null or segment[1].is_null):
            yield Listing(Kind.ALLERGY, ALLERGIES)
        elif update := _allergy(segment, context):
            yield update


def diagnoses(group: Group, context: Context) -> Iterator[Update | Listing]:
    """With no action codes, an ADT message lists all of a visit's diagnoses of each type."""
    segments = group.all("DG1")
    is_whole = context.type == "ADT" and not any(each[21] for each in segments)
    families = set()
    for segment in segments:
        if segment[3].is_null and not segment[4].text:
            families.add(f"Condition/{VISIT}")
        elif update := _diagnosis(segment, context):
            families |= {update.family[-1]} if is_whole else set()
            yield update
    yield from (Listing(Kind.CONDITION, family) for family in sorted(families))


def procedures(group: Group, context: Context) -> Iterator[Update]:
    for segment in group.all("PR1"):
        if not (name := _name(segment[3], segment[4])):
            continue
        at = values.moment(segment[5], context.zone)
        own = values.number(segment[19]) or f"{_key(segment[3], name)}/{at.day if at else ''}"
        is_ahead = bool(at and context.sent and at.time > context.sent)
        yield Update(
            kind=Kind.PROCEDURE,
            stamp=context.stamp,
            names=(f"Procedure/{VISIT}/{own}",),
            values=stated(at=(segment[5], at), author=(segment[11], values.people(segment[11])))
            | {"name": name, "codes": values.codes(segment[3], segment[2].part(1))}
            | {"category": "surgery" if is_operation(name) else "other"}
            | {"status": Status.PENDING if is_ahead else Status.DONE if at else Status.UNKNOWN},
            is_withdrawn=segment[20].code == "D",
        )


def _allergy(segment: Segment, context: Context) -> Update | None:
    is_iam, name = segment.name == "IAM", values.words(segment[3])
    unique = values.number(segment[7]) if is_iam else ""
    state, action = (segment[17].code, segment[6].code) if is_iam else ("", "")
    cells = {Role.NAME: name}
    read = next(problems.allergies(values.as_row(cells, context.zone)), None)
    if not (read or unique):
        if segment[4] or segment[5]:
            raise Unreadable(_("An allergy names no allergen."))
        return None
    severity = _SEVERITIES.get(segment[4].code, values.words(segment[4]))
    signs = joined(values.words(each) for each in segment[5].repeats)
    when = (segment[13] or segment[11]) if is_iam else segment[6]
    said = stated(
        text=(segment[5], signs and graded(signs, severity, name)),
        at=(when, values.moment(when, context.zone)),
    )
    if read:
        category = NO_ALLERGEN.get(segment[3].part(1), read.category)
        said |= {"name": name, "category": category, "codes": values.codes(segment[3])}
    if status := _CLINICAL.get(state) or (Status.ACTIVE if action == "A" else None):
        said["status"] = status
    called = f"{ALLERGIES}/{_key(segment[3], name)}"
    is_withdrawn = action == "D" or state == "E"
    # Deleting a duplicate must leave the other, so an allergy with an id is known by that alone.
    names = [f"{ALLERGIES}#{unique}"] * bool(unique) + [called] * (is_withdrawn or not unique)
    return Update(
        kind=Kind.ALLERGY,
        stamp=context.stamp,
        names=tuple(names),
        family=(ALLERGIES,),
        values=said,
        defaults={"status": Status.ACTIVE, "text": graded("", severity, name)},
        is_withdrawn=is_withdrawn,
    )


def _diagnosis(segment: Segment, context: Context) -> Update | None:
    name, unique = _name(segment[3], segment[4]), values.number(segment[20])
    if not (name or unique):
        return None
    use = _USES.get(segment[6].code, values.words(segment[6]))
    cells = {Role.NAME: name or unique, Role.CATEGORY: use, Role.RANK: segment[15].part(1)}
    read = next(problems.diagnoses(values.as_row(cells, context.zone)))
    said = stated(
        at=(segment[5], values.moment(segment[5], context.zone)),
        author=(segment[16], values.people(segment[16])),
    )
    said |= {"rank": read.rank} if segment[15] or read.rank else {}
    said |= {"category": read.category} if segment[6] else {}
    if name:
        codes = values.codes(segment[3], segment[2].part(1))
        said |= {"name": name, "codes": codes, "status": read.status}
    family = f"Condition/{VISIT}", f"Condition/{VISIT}/{read.category}"
    own = f"Condition/{VISIT}#{unique}" if unique else f"{family[1]}/{_key(segment[3], name)}"
    return Update(
        kind=Kind.CONDITION,
        stamp=context.stamp,
        names=(own,),
        family=family,
        values=said,
        defaults={"category": read.category},
        is_withdrawn=segment[21].code == "D",
    )


def _name(coded: Field, description: Field) -> str:
    return coded.part(2) or description.text or values.words(coded)


def _key(coded: Field, name: str) -> str:
    """By name as well: many things share a code such as "other"."""
    return f"{values.key(coded)}/{fold(name)[: values.LONGEST_NAME]}"
