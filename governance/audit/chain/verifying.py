"""Reads the whole trail in constant memory, while it is being written, and changes nothing."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, islice
from typing import TypeVar

from django.db.models import Count, Exists, Max, Min, OuterRef

from governance.audit import keys, vouchers
from governance.audit.chain import checkpoints
from governance.audit.chain.checkpoints import Checkpoint
from governance.audit.chain.contents import ATTACHMENTS, BATCH, Content, contents_of
from governance.audit.chain.damage import Damage, Kind, at_event
from governance.audit.models import Event, Link, Pending

T = TypeVar("T")
Progress = Callable[[float, float | None], None]


@dataclass(frozen=True, slots=True)
class Report:
    sealed: int
    waiting: int
    checkpoint: Checkpoint | None  # The furthest.
    damage: Damage | None  # The first.


def verify(progress: Progress = lambda done, total: None) -> Report:
    # Waiting events come before the chain, so that one sealed meanwhile is seen in either.
    waiting, chained = next(_in_waiting(), None), next(in_chain(progress), None)
    cut = next(_against_checkpoints(chained.position if chained else None), None)
    found = filter(None, (chained, cut, next(_inserted(), None), waiting, next(_orphans(), None)))
    return Report(
        sealed=_length(),
        waiting=Pending.objects.count(),
        checkpoint=max(checkpoints.kept(), key=lambda each: (each.position, each.at), default=None),
        damage=min(found, key=lambda damage: damage.position, default=None),
    )


def _in_waiting() -> Iterator[Damage]:
    pending = Pending.objects.order_by("event_id").values_list("event_id", flat=True)
    for event_ids in _batches(pending.iterator(BATCH)):
        for event_id, content in contents_of(event_ids).items():
            if kind := _unvouched(content):
                yield at_event(kind, _length() + 1, event_id)


def in_chain(progress: Progress) -> Iterator[Damage]:
    total, expected, previous = _length(), 1, b""
    links = Link.objects.order_by("position").values_list("position", "event_id", "seal")
    for batch in _batches(links.iterator(BATCH)):
        contents = contents_of([event_id for _, event_id, _ in batch])
        for position, event_id, stored in batch:
            content, seal = contents[event_id], bytes(stored or b"")
            if position != expected:
                is_gap = position is not None and position > expected
                yield Damage(Kind.GAP if is_gap else Kind.INSERTED, expected)
            elif not keys.is_genuine(seal, content.message(position, event_id, previous)):
                yield at_event(_why_broken(seal, content), position, event_id)
            elif kind := _unvouched(content):
                yield at_event(kind, position, event_id)
            expected, previous = expected + 1, seal
        progress(min(expected - 1, total), total)


def _why_broken(seal: bytes, content: Content) -> Kind:
    if not content.copies:
        return Kind.DELETED
    return Kind.CHANGED if keys.is_known(seal) else Kind.UNKNOWN_KEY


def _unvouched(content: Content) -> Kind | None:
    for *texts, stored in content.copies:
        if not vouchers.vouches_for(voucher := bytes(stored or b""), texts):
            is_known = keys.is_known(vouchers.signature_in(voucher))
            return Kind.INSERTED if is_known else Kind.UNKNOWN_KEY
    return None if content.copies else Kind.DELETED


def _against_checkpoints(sound_until: int | None) -> Iterator[Damage]:
    """Only those before the chain's own first damage, which would explain any other."""
    length = _length()
    if length and not any(checkpoints.kept()):
        yield Damage(Kind.NO_CHECKPOINTS, length + 1)
    broken = min((position for position, holds in _compared() if not holds), default=0)
    if not broken or (sound_until and broken >= sound_until):
        return
    if broken > length:
        yield Damage(Kind.CUT_OFF, length + 1)
    else:  # It has grown again since, so the cut lies somewhere after the last that holds.
        held = (position for position, holds in _compared() if holds and position < broken)
        yield Damage(Kind.CUT_OFF, max(held, default=0) + 1)


def _compared() -> Iterator[tuple[int, bool]]:
    for batch in _batches(_each_once(checkpoints.kept())):
        links = Link.objects.filter(position__in=[each.position for each in batch])
        seals = dict(links.values_list("position", "seal"))
        yield from ((each.position, seals.get(each.position) == each.seal) for each in batch)


def _each_once(kept: Iterable[Checkpoint]) -> Iterator[Checkpoint]:
    """A quiet chain's checkpoint is repeated twice a minute."""
    for (position, _seal), same in groupby(kept, lambda each: (each.position, each.seal)):
        if position:
            yield next(same)


def _inserted() -> Iterator[Damage]:
    """Events that went round the trigger, and copies of genuine ones."""
    unsealed = Event.objects.filter(
        ~Exists(Link.objects.filter(event_id=OuterRef("id"))),
        ~Exists(Pending.objects.filter(event_id=OuterRef("id"))),
    )
    copied = Event.objects.values("voucher").annotate(n=Count("*"), last=Max("id")).filter(n__gt=1)
    ids = (  # With the count, PostgreSQL joins by hashing and does not probe for each event.
        unsealed.aggregate(n=Count("*"), first=Min("id"))["first"],
        copied.aggregate(first=Min("last"))["first"],
    )
    if (first := min((each for each in ids if each is not None), default=None)) is not None:
        place = Link.objects.filter(event_id__gte=first).order_by("event_id").first()
        yield at_event(Kind.INSERTED, place.position if place else _length() + 1, first)


def _orphans() -> Iterator[Damage]:
    for attachment in ATTACHMENTS:
        # With no limit, for the same reason.
        if first := min(attachment.without_event().values_list("pk", flat=True), default=None):
            row = f"{attachment.model._meta.label_lower} {first}"
            yield Damage(Kind.INSERTED, _length() + 1, row)


def _length() -> int:
    return int(Link.objects.aggregate(last=Max("position", default=0))["last"])


def _batches(items: Iterable[T]) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, BATCH)):
        yield batch
