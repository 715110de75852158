from collections.abc import Iterator
from uuid import UUID

from django.apps import apps

from portal.interop.models import Line, Link


def kinds() -> list[type[Link]]:
    return [model for model in apps.get_models() if issubclass(model, Link)]


def links_of(organisation_id: UUID) -> Iterator[Link]:
    for kind in kinds():
        yield from kind.in_force().filter(organisation=organisation_id)


def link_on(line: Line) -> Link | None:
    """The version that is in force."""
    named = (kind for kind in kinds() if kind._meta.label_lower == line.kind)
    known_by = {"organisation": line.organisation_id, "slug": line.slug}
    return next((link for kind in named for link in kind.in_force().filter(**known_by)), None)
