"""One turn with a view: read it, and take in the rows that differ from the last reading."""

from contextlib import closing
from datetime import datetime, time, timedelta
from itertools import chain
from typing import Any
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from portal.interop import parking
from portal.interop.models import LinkFault
from portal.interop.polling import Turn
from portal.interop.views.marks import Mark, Window, mark_of
from portal.interop.views.models import Claim, Seen, View
from portal.interop.views.parts import Holds
from portal.interop.views.rostering import staff_teams
from portal.interop.views.source import Source, opened
from portal.interop.views.spool import BATCH, Record, Spool
from portal.interop.views.taking import park, taker_for

# For a transaction that outlasted the overlap, a clock set back, or a replica that lagged.
LONG_LOOK, LONG_LOOK_EVERY = timedelta(days=2), timedelta(hours=1)
MOST_WAITING = 10_000


def poll(view: View, turn: Turn) -> None:
    now = timezone.now()
    if not turn.place:
        Seen.objects.filter(line=view.line).update(digest=None)
        turn.keep({"looked": now.timestamp()})
    is_long = now.timestamp() - turn.place["looked"] > LONG_LOOK_EVERY.total_seconds()
    back = LONG_LOOK if is_long else timedelta(minutes=view.overlap)
    mark = Mark(*turn.place["mark"]) if "mark" in turn.place else None
    with closing(Spool(view, now)) as spool:
        with opened(view.address, view.key, view.relation) as source:
            spool.fill(source.rows(view.selected, _window(view, source, mark, back)))
        if turn.place.get("sum") != hex(spool.sum):
            turn.keep(turn.place | {"sum": None})
            if view.holds == Holds.TEAMS:
                records = chain.from_iterable(spool.batches())
                teams = staff_teams(view, records, turn.place.get("teams", []))
                turn.keep(turn.place | {"teams": teams})
            else:
                _take(view, spool, turn, is_whole=not mark)
        looked = {"looked": now.timestamp()} if is_long else {}
        turn.keep(turn.place | looked | {"sum": hex(spool.sum)})


def _window(view: View, source: Source, mark: Mark | None, back: timedelta) -> Window | None:
    if not view.since:
        return mark and mark.window(view.changed, back)
    first = datetime.combine(view.since, time())
    if mark and datetime.fromisoformat(mark.time) - back > first:
        return mark.window(view.changed, back)
    mark = mark or mark_of(source.latest(view.changed), view.changed)  # For its form.
    return mark and mark._replace(time=first.isoformat()).window(view.changed, timedelta())


def _take(view: View, spool: Spool, turn: Turn, *, is_whole: bool) -> None:
    if is_whole:
        _forget_all_but(spool, view)
    taker = taker_for(view)
    try:
        for batch in spool.batches():
            if news := _news_in(batch, view):
                _require_room(view)
                park(view, news, taker.take(news))
                _remember(news, view)
            turn.keep(_moved_on(turn.place, spool.mark_in(batch)))
    finally:
        taker.finish()


def _moved_on(place: dict[str, Any], mark: Mark | None) -> dict[str, Any]:
    return place | {"mark": max(list(mark), place.get("mark", []))} if mark else place


def _news_in(batch: list[Record], view: View) -> list[Record]:
    seen = Seen.objects.filter(line=view.line, row__in=[record.key for record in batch])
    digests = dict(seen.values_list("row", "digest"))
    return [record for record in batch if digests.get(record.key) != record.digest]


def _remember(records: list[Record], view: View) -> None:
    Seen.objects.bulk_create(
        (Seen(line_id=view.line.id, row=each.key, digest=each.digest) for each in records),
        update_conflicts=True,
        unique_fields=["line", "row"],
        update_fields=["digest"],
    )


def _forget_all_but(spool: Spool, view: View) -> None:
    """Their facts stay, since many views show only the last few days. Others can now be them."""
    seen, last = Seen.objects.filter(line=view.line).order_by("row"), UUID(int=0)
    while rows := list(seen.filter(row__gt=last).values_list("row", flat=True)[: 10 * BATCH]):
        if gone := [row for row in rows if row not in spool]:
            Claim.objects.filter(line=view.line, row__in=gone).delete()
            seen.filter(row__in=gone).delete()
        last = rows[-1]


def _require_room(view: View) -> None:
    """So many mean a wrong mapping, or patients whom no link brings."""
    if parking.waiting().filter(line=view.line)[MOST_WAITING:].exists():
        message = _("More than %d of its rows wait in the admin. It goes on once they are fewer.")
        raise LinkFault(message % MOST_WAITING)
