"""OBR with its OBX segments: a report, and the results in it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from knowledge.facts import Kind, Moment, Status
from knowledge.terms.table import concept_of
from portal.chart.entries import Stamp, Unreadable
from portal.interop.hl7.message import Group, Segment
from portal.interop.hl7.reading import documents, observations, orders, values
from portal.interop.hl7.reading.observations import STATUSES, WITHDRAWING, Setting
from portal.interop.hl7.reading.problems import VISIT
from portal.interop.hl7.reading.updates import Context, Reach, Update, stated

_SPECIMENS = {"UR": "Urine", "URC": "Urine", "URT": "Urine", "STL": "Stool", "CSF": "CSF"}
_SPECIMENS |= {"PLR": "Pleural fluid", "PRT": "Ascites", "SNV": "Synovial fluid", "MAR": "Marrow"}
_SPECIMENS |= {"BLD": "Blood", "SER": "Serum", "PLAS": "Plasma", "SPT": "Sputum"}  # Table 0487.


def reports(group: Group, context: Context) -> Iterator[Update]:
    isolates: dict[tuple[str, str], str] = {}
    is_by_specimen = context.type == "OUL" and context.event != "R21"
    for order in _by_specimen(group) if is_by_specimen else group.split("ORC", "OBR"):
        if order.first("OBR"):
            yield from _report(order, isolates, context)
        elif order.first("OBX"):
            raise Unreadable(_("It has no %(segment)s segment.") % {"segment": "OBR"})


def measurements(group: Group, context: Context) -> Iterator[Update]:
    """Those with no order, as a weight in an ADT message. One with no time stays undated."""
    listed = group.before("ORC", "OBR", "SPM").split("OBX")
    stamp = Stamp(context.stamp.revision)
    whole = Update(kind=Kind.REPORT, stamp=stamp, names=(f"Report/{VISIT}",), may_wait=False)
    for update in _results(listed, whole, "", Setting(), {}, context):
        yield replace(update, family=())


def _by_specimen(group: Group) -> Iterator[Group]:
    """In OUL an ORC follows its OBR, and a specimen may come before the orders for it."""
    is_first = bool(group.before("OBR").first("SPM"))
    for specimen in group.split("SPM") if is_first else [group]:
        spm = specimen[:1] if is_first else ()
        yield from (Group([*spm, *order]) for order in specimen.split("OBR"))


def _report(
    order: Group, isolates: dict[tuple[str, str], str], context: Context
) -> Iterator[Update]:
    obr, spm, state = order.first("OBR"), order.first("SPM"), order.first("OBR")[25].code
    listed = Group(order[order.index(obr) :]).split("OBX")
    at = values.moment(obr[7], context.zone) or values.moment(spm[17][1], context.zone)
    specimen = values.words(spm[4]) or obr[15][1].part(2) or obr[15][1].part(1)
    section = orders.section_of(obr) or ("laboratory" if specimen else "")
    setting = Setting(section, _SPECIMENS.get(specimen, specimen), at, _parent(obr, isolates))
    told = [each for each in listed if _is_narrative(each[0], section)]
    measured = [each for each in listed if not _is_narrative(each[0], section)]
    whole = _whole(order, setting, told, [each[0][11].code for each in listed], context)
    results = list(_results(measured, whole, state, setting, isolates, context))
    if not section and any(each.values.get("category") == "laboratory" for each in results):
        whole.defaults["category"] = "laboratory"
    if listed and not (results or whole.values.get("text") or whole.is_withdrawn):
        raise Unreadable(_("The report holds nothing but attachments that cannot be read."))
    yield from [whole, *results]
    if not listed and (whole.is_withdrawn or state == "X"):  # All that it reported is taken back.
        every = replace(whole, names=(), family=whole.names, values={}, may_wait=False)
        yield replace(every, kind=Kind.OBSERVATION, reach=Reach.ALL, is_withdrawn=True)


def _whole(
    order: Group, setting: Setting, told: list[Group], states: list[str], context: Context
) -> Update:
    obr, state, family = order.first("OBR"), order.first("OBR")[25].code, orders.family_of(order)
    name, reported = values.words(obr[4]), values.moment(obr[22], context.zone)
    at = setting.at or reported or (Moment(context.recorded) if context.recorded else None)
    numbers = family[::-1] or [f"Order@{at and at.time}"]  # The filler's number is the surer.
    isolate = f"{obr[26][1].part(1)}/{obr[26].part(2)}"[: values.LONGEST_NAME] if obr[26] else ""
    names = tuple(f"Report/{number}/{values.key(obr[4])}/{isolate}" for number in numbers)
    kept = [each[0] for each in told if each[0][11].code not in WITHDRAWING]
    said = stated(
        name=(obr[4], name),
        codes=(obr[4], values.codes(obr[4])),
        at=(obr[7], setting.at),
        author=(obr[32], _interpreter(obr)),
        comment=(obr[13], values.remarks(order.before("OBX")) or obr[13].text),
    )
    said |= {"text": documents.text_in(kept, is_alone=False)} if told else {}
    said |= {"category": setting.section} if setting.section else {}
    said |= {"status": status} if (status := _status(state, states)) else {}
    # A message that deletes one result need not repeat the others, which still stand.
    is_emptied = set(states) <= set(WITHDRAWING) and bool(told or "W" in states)
    return Update(
        kind=Kind.REPORT,
        stamp=Stamp(context.stamp.revision, values.instant(obr[22], context.zone)),
        names=names[:1],
        occasion=str(setting.at or ""),
        values=said,
        defaults={"category": "other", "at": at},
        is_withdrawn=state in WITHDRAWING or is_emptied,
        is_amended=state == "C" or "C" in states,
        may_wait=False,
        closes=orders.names_of(family, obr[4]),
        answers=family,
    )


def _status(state: str, states: list[str]) -> Status | None:
    """Where OBR-25 is empty, a report is only as far on as its least finished result."""
    if status := STATUSES.get(state):
        return Status.PENDING if state == "S" else status
    statuses = {STATUSES.get(each or "F") for each in states if each not in WITHDRAWING}
    if len(statuses) > 1 and not statuses <= {Status.DONE, Status.CANCELLED}:
        return Status.PRELIMINARY
    return Status.DONE if Status.DONE in statuses else next(iter(statuses), None)


def _results(
    listed: list[Group],
    whole: Update,
    state: str,
    setting: Setting,
    isolates: dict[tuple[str, str], str],
    context: Context,
) -> Iterator[Update]:
    counted: Counter[str] = Counter()
    organism = setting.organism
    for result in listed:
        obx = result[0]
        own = obx[11].code or state.replace("A", "P")  # Of a report, A is partial and not amended.
        if obx[2].code in observations.ATTACHED or own == "O":
            continue
        if not values.words(obx[3]):
            raise Unreadable(_("It does not say what it is about: it has no code or name."))
        code, sub = values.key(obx[3]), obx[4].text[:20]
        if _is_isolate(obx):
            isolates[code, sub] = isolates["", sub] = organism = observations.value_of(obx)
        named = setting.organism or isolates.get(("", sub.partition(".")[0]), organism)
        counted[name := f"{whole.names[0]}/{code}/{sub}"] += 1
        update = _result(result, own, setting._replace(organism=named), context)
        update.names = (name if counted[name] == 1 else f"{name}#{counted[name]}",)
        update.family, update.stamp = whole.names, whole.stamp
        yield update


def _result(result: Group, state: str, setting: Setting, context: Context) -> Update:
    obx = result[0]
    said = observations.observation(result, setting, context)
    has_value = bool(said["quantity"] or said["text"] or said["parts"])
    status = STATUSES.get(state or "F", Status.UNKNOWN)
    is_amended = state in ("C", "A", "B", "M")
    # A laboratory's OBX-14 is often when it last ran the test, and OBR-7 is when it was sampled.
    is_sampled = said["category"] == "laboratory" and setting != Setting()
    update = Update(
        kind=Kind.OBSERVATION,
        stamp=context.stamp,
        occasion=str((setting.at if is_sampled else said["at"]) or ""),
        values=said | {"status": Status.DONE if is_amended else status},
        is_withdrawn=state in WITHDRAWING or (obx[5].is_null and not has_value),
        is_amended=is_amended,
    )
    is_bare = status is Status.DONE and not (has_value or said["comment"])
    if not obx[5] and not update.is_withdrawn and (is_bare or state in ("U", "C")):
        given = {"status": status} | {key: said[key] for key in ("flag", "comment") if said[key]}
        update.values, update.may_wait = given, state in ("U", "C")  # The value stands.
    elif not said["at"] and setting != Setting() and context.recorded:
        update.defaults["at"] = update.values.pop("at") or Moment(context.recorded)
    return update


def _is_narrative(obx: Segment, section: str) -> bool:
    """Text that is the report itself, and no result of a test."""
    kind = obx[2].code
    if kind == "ED":
        return True
    if section in ("imaging", "pathology"):
        return kind in (*observations.NARRATIVE, "ST", "")
    if kind not in observations.NARRATIVE or obx[6] or obx[7] or obx[8] or _is_isolate(obx):
        return False
    return not concept_of("test", values.words(obx[3]), values.codes(obx[3]))


def _is_isolate(obx: Segment) -> bool:
    if obx[2].code in ("NM", "SN") or observations.is_susceptibility(obx):
        return False
    value = observations.value_of(obx)
    is_named = obx[2].code in observations.CODED and bool(obx[4])
    return 0 < len(value) < 80 and (is_named or concept_of("organism", value) is not None)


def _parent(obr: Segment, isolates: dict[tuple[str, str], str]) -> str:
    """The organism of a susceptibility panel, which OBR-26 names or points at."""
    code, sub = obr[26][1].part(1), obr[26].part(2)
    return (isolates.get((code, sub)) or obr[26].part(3)) if obr[26] else ""


def _interpreter(obr: Segment) -> str:
    person = obr[32][1]
    return values.name(person, 2) or values.people(obr[32])
