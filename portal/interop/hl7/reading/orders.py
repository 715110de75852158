"""ORC and what it orders: a medicine, a test or care. An order is known by its number and item."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from knowledge.facts import Kind, Moment, Status
from knowledge.text.folding import fold
from portal.chart.entries import Unreadable
from portal.chart.fhir.services import SECTIONS, is_operation
from portal.chart.fhir.values import table
from portal.chart.tables import orders as rows
from portal.chart.tables.layouts import Role
from portal.interop.hl7.fields import Field
from portal.interop.hl7.message import Group, Segment
from portal.interop.hl7.reading import medicines, values
from portal.interop.hl7.reading.updates import Context, Reach, Update, Values, stated

# HL7 tables 0119 (order control) and 0038 (order status).
_CONTROLS = table(
    {
        Status.ACTIVE: "RL, OE, OR",
        Status.CANCELLED: "CA, CR, OC, UA",
        Status.STOPPED: "DC, DR, OD, RP, RQ, RU",
        Status.HELD: "HD, HR, OH",
    }
)
_STATUSES = table(
    {
        Status.ACTIVE: "A, IP, SC",
        Status.CANCELLED: "CA",
        Status.STOPPED: "DC, RP",
        Status.HELD: "HD",
        Status.DONE: "CM",
    }
)
_BEGINNING = ("NW", "OK", "RO", "SN", "NA", "CH", "PA", "RF", "AF", "FU", "OF", "RE", "SC", "")
_CHANGING = ("XO", "XX", "XR")
_CHANGING_NOTHING = ("UC", "UD", "UH", "UR", "UX", "UM", "UF", "DF", "SS", "SR", "DE", "PR")


def orders(group: Group, context: Context) -> Iterator[Update]:
    for order in group.split("ORC", "OBR"):
        orc, obr = order.first("ORC"), order.first("OBR")
        if (control := orc[1].code) in _CHANGING_NOTHING:
            continue
        if control not in (*_CONTROLS, *_BEGINNING, *_CHANGING):
            raise Unreadable(
                _("The order control “%(code)s” is not known.") % {"code": control[:9]}
            )
        if not (family := family_of(order)):
            raise Unreadable(_("An order has no number, in ORC-2 or ORC-3."))
        common = Update(
            kind=Kind.MEDICINE,
            stamp=context.stamp,
            family=family,
            values=_course(orc, context),
            defaults={"status": Status.ACTIVE, "at": _ordered(orc, obr, context)},
            is_withdrawn=orc[5].code == "ER",
        )
        items = list(_items(order, common, context))
        if len(items) == 1 and control in _CHANGING:
            items[0].reach = Reach.ONLY_ONE
        said = medicines.timing(order, context) if control in _CHANGING else {}
        yield from items or [replace(common, reach=Reach.ALL, values=said | common.values)]


def family_of(order: Group) -> tuple[str, ...]:
    orc, obr = order.first("ORC"), order.first("OBR")
    placer, filler = (values.number(orc[at]) or values.number(obr[at]) for at in (2, 3))
    return (*[f"Order/{placer}"] * bool(placer), *[f"Order#{filler}"] * bool(filler))


def names_of(family: tuple[str, ...], *items: Field) -> tuple[str, ...]:
    called = (each for item in items for each in (values.key(item), fold(values.words(item))))
    keys = dict.fromkeys(each[: values.LONGEST_NAME] for each in called if each)
    return tuple(f"{number}/{key}" for key in keys for number in family)


def section_of(obr: Segment) -> str:
    return SECTIONS.get(fold(obr[24].part(1))) or SECTIONS.get(fold(obr[24].part(2)), "")


def _items(order: Group, common: Update, context: Context) -> Iterator[Update]:
    for items, said in medicines.ordered(order, context):
        yield replace(
            common,
            names=names_of(common.family, *items),
            values=said | common.values | _sooner_end(said, common.values),
            defaults=common.defaults | {"category": "order"},
        )
    obr, diet = order.first("OBR"), order.first("ODS")
    if item := obr[4] or diet[3]:
        yield _service(order, item, common, context)


def _service(order: Group, item: Field, common: Update, context: Context) -> Update:
    obr, name = order.first("OBR"), values.words(item)
    section = section_of(obr) or {"OML": "laboratory", "OMI": "imaging"}.get(context.type, "")
    read = next(rows.orders(values.as_row({Role.NAME: name or "?"}, context.zone)))
    is_care = not section and (not obr or read.kind is Kind.PROCEDURE or is_operation(name))
    said = stated(
        name=(item, name),
        codes=(item, values.codes(item)),
        reason=(obr[31], values.words(obr[31])),
        author=(obr[16], values.people(obr[16])),
        comment=(obr[13], values.remarks(order.before("OBX")) or obr[13].text),
    )
    category = section or ("surgery" if is_operation(name) else "other")
    return replace(
        common,
        kind=Kind.PROCEDURE if is_care else Kind.REPORT,
        names=names_of(common.family, item),
        values=said | common.values,
        defaults=common.defaults | {"category": category},
    )


def _course(orc: Segment, context: Context) -> Values:
    said = stated(author=(orc[12], values.people(orc[12])))
    if not (status := _CONTROLS.get(orc[1].code) or _STATUSES.get(orc[5].code)):
        return said
    if status in (Status.STOPPED, Status.DONE):
        ended = values.moment(orc[15], context.zone) if status is Status.STOPPED else None
        said["until"] = ended or (Moment(context.recorded) if context.recorded else None)
    return said | {"status": status}


def _ordered(orc: Segment, obr: Segment, context: Context) -> Moment | None:
    times = (values.moment(each, context.zone) for each in (orc[9], obr[6], obr[7]))
    return next(filter(None, times), Moment(context.recorded) if context.recorded else None)


def _sooner_end(timing: Values, course: Values) -> Values:
    """An order that is stopped often still carries the end that was planned for it."""
    ends = [end for end in (timing.get("until"), course.get("until")) if end]
    return {"until": min(ends, key=lambda end: end.time)} if ends else {}
