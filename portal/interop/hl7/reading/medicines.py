"""The drug, dose, route and timing of an order (RXO, RXE, RXC, RXR, TQ1), and doses given (RXA)."""

import re
from collections.abc import Iterator

from knowledge.facts import Kind, Status
from portal.chart.fhir.values import joined, table
from portal.chart.tables import orders as rows
from portal.chart.tables.layouts import Role
from portal.interop.hl7.fields import Field
from portal.interop.hl7.message import NOTHING, Group
from portal.interop.hl7.reading import values
from portal.interop.hl7.reading.updates import Context, Update, Values, stated

_GIVEN = table({Status.DONE: "CP, PA, ", Status.CANCELLED: "RE, NA"})  # HL7 table 0322.
_TO_TAKE_HOME = re.compile(r"出院带药|discharge", re.IGNORECASE)


def ordered(order: Group, context: Context) -> Iterator[tuple[list[Field], Values]]:
    """Each drug of an order, with all that it is called. The pharmacy's encoding comes first."""
    rxo, rxe = order.first("RXO"), order.first("RXE")
    shared = timing(order, context) | _route(order) | _purpose(order)
    drugs = [each for each in (rxo[1], rxe[2]) if values.words(each)]
    if rxe[2]:
        said = _drug(rxe[2], rxe[3], rxe[4], rxe[5], context, rxe[7], rxe[23], rxe[24])
        yield drugs, _with(shared, said | stated(reason=(rxe[27], values.words(rxe[27]))))
    elif drugs:
        said = _drug(rxo[1], rxo[2], rxo[3], rxo[4], context, rxo[7], rxo[21], rxo[22])
        yield drugs, _with(shared, said | stated(reason=(rxo[20], values.words(rxo[20]))))
    elif text := values.words(rxo[6]):  # An order in free text.
        yield [rxo[6]], shared | {"name": text}
    seen = {values.key(each) for each in drugs}
    encoded = order.split("RXE")
    for rxc in (encoded[0].all("RXC") if encoded else []) or order.all("RXC"):
        if values.key(rxc[2]) not in {"", *seen}:
            yield [rxc[2]], _with(shared, _drug(rxc[2], rxc[3], NOTHING, rxc[4], context))


def given(group: Group, context: Context) -> Iterator[Update]:
    for order in group.split("ORC"):
        number = values.number(order[0][2]) or values.number(order[0][3])
        for rxa in order.all("RXA"):
            at, until = (values.moment(rxa[place], context.zone) for place in (3, 4))
            said = _drug(rxa[5], rxa[6], NOTHING, rxa[7], context, rxa[9]) | _route(order)
            said |= {"at": at, "until": until, "status": _GIVEN.get(rxa[20].code, Status.UNKNOWN)}
            said |= {"author": values.people(rxa[10]), "reason": values.words(rxa[18])}
            yield Update(
                kind=Kind.MEDICINE,
                stamp=context.stamp,
                names=(f"Dose/{number}/{values.key(rxa[5])}/{at or context.recorded}",),
                values=said | {"category": "given"},
                is_withdrawn=rxa[21].code == "D",
                may_wait=False,
            )


def timing(order: Group, context: Context) -> Values:
    """From TQ1 or, before v2.5, a TQ field. The steps of a taper are kept in words."""
    encoded = order.split("RXE")
    listed = (encoded[0].all("TQ1") if encoded else []) or order.all("TQ1")
    old = order.first("RXE")[1] or order.first("ORC")[7]
    steps = [(t[3][1], t[7], t[8], t[9], t[10], t[11]) for t in listed] or [
        (each[2], each[4], each[5], each[6], each[7], each[8]) for each in old.repeats
    ]
    pattern, start, _end, priority, condition, _text = steps[0]
    said = stated(
        at=(start, values.moment(start, context.zone)),
        until=(steps[-1][2], values.moment(steps[-1][2], context.zone)),
        frequency=(pattern, _frequency(pattern) or ("st" if priority.code == "S" else "")),
        text=(steps[0][5], joined(step[at].text for step in steps for at in (4, 5))),
    )
    if len(steps) > 1:
        amounts = [each[2] for each in listed] or [each[1] for each in old.repeats]
        spans = (
            joined([amount.part(1), _frequency(step[0]), step[1].text, step[2].text], " ")
            for amount, step in zip(amounts, steps, strict=True)
        )
        said |= {"frequency": "", "text": joined([*spans, said.get("text", "")])}
    if pattern or priority:
        written = f"{pattern.text} {priority.text} {condition.text}"
        row = values.as_row({Role.NAME: "?", Role.FREQUENCY: written}, context.zone)
        said["as_needed"] = next(rows.orders(row)).as_needed
    return said


def _frequency(pattern: Field) -> str:
    """Its code, such as BID, unless that is only a number in the sender's own table."""
    code, text = pattern.part(1), pattern.part(2)
    return text if code.isdecimal() or not code else code


def _drug(
    item: Field, least: Field, most: Field, unit: Field, context: Context, *more: Field
) -> Values:
    """`more` is the instructions, and a rate with its unit."""
    said = stated(name=(item, values.words(item)), codes=(item, values.codes(item)))
    words = [joined(map(values.words, each.repeats)) for each in more[:1]]
    words.append(" ".join(filter(None, (values.unit(each) for each in more[1:]))))
    if least:
        dose = joined([least.text, most.text], "-")
        cells = {Role.NAME: "?", Role.VALUE: dose, Role.UNIT: values.unit(unit)}
        read = next(rows.orders(values.as_row(cells, context.zone)))
        said["quantity"] = read.quantity
        words.insert(0, read.text)
    is_outdated = bool(least) or any(each.is_null for each in more[:1])  # Words may give a dose.
    return said | ({"text": joined(words)} if any(words) or is_outdated else {})


def _with(shared: Values, own: Values) -> Values:
    text = {"text": joined([own["text"], shared.get("text", "")])} if "text" in own else {}
    return shared | own | text


def _route(order: Group) -> Values:
    rxr = (order.all("RXR") or [order.first("RXR")])[-1]
    return stated(route=(rxr[1], values.words(rxr[1])))


def _purpose(order: Group) -> Values:
    orc, comment = order.first("ORC"), values.remarks(order.before("OBX"))
    is_for_home = _TO_TAKE_HOME.search(orc[29].text) or "出院带药" in comment
    return ({"comment": comment} if comment else {}) | (
        {"category": "discharge"} if is_for_home else {}
    )
