"""Items and acknowledgements as facts: assistants read them, and sentences cite them."""

from collections.abc import Collection, Mapping
from datetime import datetime, timedelta, tzinfo

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from agents.teams.definition import Read
from agents.tools.registry import Tool
from governance.access.models import Grant
from governance.access.rights import Right, patients_open_to
from governance.accounts.languages import active_language
from governance.accounts.models import User
from governance.sources import Card, Source, uuids
from knowledge.facts import Fact, Kind, Moment, Status, Text
from portal.worklist.changes import corrected
from portal.worklist.models import Acknowledgement, Item, State, Step

ACKNOWLEDGEMENT = "acknowledgement"
STATUSES = {
    State.REMINDER: Status.PENDING,
    State.TASK: Status.PENDING,
    State.CLAIMED: Status.ACTIVE,
    State.DONE: Status.ACTIVE,  # Until the record confirms it.
    State.CONFIRMED: Status.DONE,
    State.CLOSED: Status.DONE,
    State.DISMISSED: Status.CANCELLED,
}


def read_tasks(grant: Grant, read: Read, as_of: datetime) -> list[Fact]:
    """An open item is read whichever encounter raised it. A corrected result is unacknowledged."""
    zone = grant.organisation.zone
    items = Item.objects.filter(
        Q(closed_at=None) | _in_scope(grant, read, as_of, "closed_at"), patient=grant.patient_id
    )
    given = Acknowledgement.objects.filter(
        _in_scope(grant, read, as_of, "at"), patient=grant.patient_id
    ).select_related("by")
    outdated = corrected(each.result for each in given)
    facts = [
        *(_of_item(item, zone) for item in items.select_related("owner")),
        *(_of_acknowledgement(each, zone) for each in given if each.result not in outdated),
    ]
    return [fact for fact in facts if not read.categories or fact.category in read.categories]


TOOL = Tool(
    name="tasks",
    version=1,
    title=Text("待办事项与结果确认", "Tasks and acknowledgements"),
    kinds=(Kind.TASK,),
    call=read_tasks,
)


def _in_scope(grant: Grant, read: Read, as_of: datetime, time: str) -> Q:
    here = Q(encounter=grant.encounter_id)
    if read.within == "encounter":
        return here
    if read.days is None:
        return Q(pk__isnull=False)
    return here | Q(**{f"{time}__gte": as_of - timedelta(read.days)})


def _of_item(item: Item, zone: tzinfo) -> Fact:
    return Fact(
        source=Source(Kind.TASK.value, str(item.id), item.version),
        kind=Kind.TASK,
        name=item.text,
        category=item.kind,
        status=STATUSES[State(item.state)],
        encounter=str(item.encounter_id) if item.encounter_id else None,
        at=Moment(item.created_at.astimezone(zone)),
        until=Moment(item.due_at.astimezone(zone)),
        rank=item.rank + 1,
        author=str(item.owner or ""),
        about=tuple(item.sources),
    )


def _of_acknowledgement(given: Acknowledgement, zone: tzinfo) -> Fact:
    return Fact(
        source=Source(Kind.TASK.value, str(given.id), 1),
        kind=Kind.TASK,
        name=given.name,
        category=ACKNOWLEDGEMENT,
        status=Status.DONE,
        text=given.note,
        encounter=str(given.encounter_id) if given.encounter_id else None,
        at=Moment(given.at.astimezone(zone)),
        author=str(given.by),
        about=(given.result,),
    )


class TaskShelf:
    """An item's versions are its steps."""

    def open(self, sources: Collection[Source], *, by: User) -> Mapping[Source, Card]:
        ids, patients = uuids(s.id for s in sources), patients_open_to(by, Right.REPLAY)
        steps = Step.objects.filter(item__in=ids, item__patient__in=patients)
        given = Acknowledgement.objects.filter(id__in=ids, patient__in=patients)
        cards = [_acknowledgement_card(each) for each in given.select_related("by")]
        texts: dict[object, dict[str, str]] = {}
        for step in steps.select_related("item", "owner"):
            texts[step.item_id] = step.texts or texts[step.item_id]
            cards.append(_item_card(step, texts[step.item_id]))
        found = {(card.source.id, card.source.version): card for card in cards}
        return {s: found[s.id, s.version] for s in sources if (s.id, s.version) in found}

    def latest(self, sources: Collection[Source]) -> Mapping[Source, int | None]:
        """An item stays current while it is open, whoever has it."""
        ids = uuids(source.id for source in sources)
        given = Acknowledgement.objects.filter(id__in=ids).values_list("id", flat=True)
        items = Item.objects.filter(id__in=ids).only("version", "closed_at")
        now = {str(id_): 1 for id_ in given} | {str(item.id): item.version for item in items}
        still_open = {str(item.id) for item in items if item.is_open}
        return {s: s.version if s.id in still_open else now.get(s.id) for s in sources}


def _item_card(step: Step, texts: dict[str, str]) -> Card:
    return Card(
        source=Source(Kind.TASK.value, str(step.item_id), step.number),
        patient_id=str(step.item.patient_id),
        label=_("Worklist item"),
        title=texts.get(active_language()) or next(iter(texts.values())),
        when=_time(step.at),
        details=(
            (_("State"), step.get_state_display()),
            (pgettext("item", "Owner"), str(step.owner or _("Care team"))),
            (pgettext("item", "Due"), _time(step.due_at)),
        ),
    )


def _acknowledgement_card(given: Acknowledgement) -> Card:
    return Card(
        source=Source(Kind.TASK.value, str(given.id), 1),
        patient_id=str(given.patient_id),
        label=_("Acknowledgement of a result"),
        title=given.name,
        when=_time(given.at),
        details=((_("Acknowledged by"), str(given.by)),),
        text=given.note,
    )


def _time(at: datetime) -> str:
    return str(Moment(timezone.localtime(at)))
