"""Keeping what a plug-in returned, as versions, and handing it on as facts."""

from dataclasses import asdict
from functools import partial
from uuid import uuid5

from django.db import transaction

from agents.tools.mapping import Item, Mapped
from agents.tools.models import Result
from agents.tools.registry import Tool
from agents.tools.shelf import KIND, heads_of
from governance import locks
from governance.access.models import Grant
from governance.accounts.languages import active_language
from governance.sources import Source
from knowledge.facts import Fact, Kind, Status
from knowledge.text.moments import read_moment


@transaction.atomic
def keep(mapped: Mapped, tool: Tool, grant: Grant) -> list[Fact]:
    """An item that says what it said last time keeps its version. Any other gets the next."""
    series = uuid5(grant.organisation_id, f"{tool.name} {grant.patient_id}")
    locks.wait_for(f"results {series}")  # Runs about one patient number their versions in turn.
    items: dict[str, Item | None] = {**mapped.items, **dict.fromkeys(mapped.doubted)}
    ids = {key: uuid5(series, key) for key in items}
    heads = heads_of(ids.values())
    result = partial(
        Result,
        organisation_id=grant.organisation_id,
        patient_id=grant.patient_id,
        tool=tool.name,
        tool_version=tool.version,
        title=asdict(tool.title),
        origin=tool.origin,
        topic=mapped.topic,
    )
    added = []
    for key, item in items.items():
        head, content = heads.get(ids[key]), item and asdict(item)
        if content != (head and head.item):
            version = head.version + 1 if head else 1
            heads[ids[key]] = result(fact_id=ids[key], version=version, item=content)
            added.append(heads[ids[key]])
    Result.objects.bulk_create(added)
    return [
        Fact(
            source=Source(KIND, str(ids[key]), heads[ids[key]].version),
            kind=Kind.PLUG_IN,
            category=mapped.topic,
            name=item.name,
            status=Status(item.status),
            text=item.text,
            at=read_moment(item.time, grant.organisation.zone),
            quantity=item.quantity,
            comment=item.amount,
            author=tool.title[active_language()],
        )
        for key, item in mapped.items.items()
    ]
