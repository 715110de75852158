from collections.abc import Iterator
from typing import TypeVar
from uuid import UUID

from django.apps import apps

from portal.interop.models import Line, Link

L = TypeVar("L", bound=Link)


def kinds_of(base: type[L]) -> list[type[L]]:
    return [model for model in apps.get_models() if issubclass(model, base)]


def links_of(organisation_id: UUID) -> Iterator[Link]:
    for kind in kinds_of(Link):
        yield from kind.in_force().filter(organisation=organisation_id)


def link_on(line: Line) -> Link | None:
    """The version that is in force."""
    kinds = (kind for kind in kinds_of(Link) if kind._meta.label_lower == line.kind)
    known_by = {"organisation": line.organisation_id, "slug": line.slug}
    return next((link for kind in kinds for link in kind.in_force().filter(**known_by)), None)
