"""Each reads one range of the index of uses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import Q, QuerySet

from governance.access.rights import Right, require
from governance.accounts.models import User
from portal.documents.models import Line, Version
from portal.inquiries.models import Use
from portal.inquiries.queries import patients_for, signed_versions

MOST_COUNTED = 1000
_OF_KIND = f"FROM {Use._meta.db_table} WHERE organisation_id = %(ours)s AND kind = %(kind)s"
# It steps along the index from one edition to the next, and counts only the newest uses of each.
_EDITIONS = f"""
    WITH RECURSIVE step AS (
        (SELECT name, edition {_OF_KIND} ORDER BY 1, 2 LIMIT 1)
        UNION ALL
        SELECT next.* FROM step, LATERAL (
            SELECT name, edition {_OF_KIND} AND (name, edition) > (step.name, step.edition)
            ORDER BY 1, 2 LIMIT 1) next)
    SELECT name, edition, count(*) FROM step, LATERAL (
        SELECT version_id {_OF_KIND} AND name = step.name AND edition = step.edition
        ORDER BY version_id DESC LIMIT %(most)s) newest
    GROUP BY name, edition ORDER BY name, max(version_id) DESC
"""


class Edition(NamedTuple):
    name: str
    edition: str
    signed: int  # Versions that used it, up to one past `MOST_COUNTED`.


@dataclass(frozen=True, slots=True)
class Recalled:
    use: Use
    version: Version
    # A restricted chart is listed, or the recall would miss it, but with none of its words.
    is_open: bool
    lines: list[Line]
    findings: list[str]


def editions_used(kind: str, *, by: User) -> list[Edition]:
    """Those that any signed version used. Of one name, the last used first."""
    require(by, Right.AUDIT)
    asked: dict[str, Any] = {"ours": by.organisation_id, "kind": kind, "most": MOST_COUNTED + 1}
    with connection.cursor() as cursor:
        return [Edition(*row) for row in cursor.execute(_EDITIONS, asked)]


def uses_of(
    kind: str, name: str, edition: str = "", only_shown: bool = False, *, by: User
) -> QuerySet[Use]:
    """Of one edition, or of any. The newest first."""
    require(by, Right.AUDIT)
    named = Use.objects.filter(organisation=by.organisation_id, kind=kind, name=name)
    uses = named.filter(Q(edition=edition) if edition else Q())
    return (uses.exclude(lines=[], findings=[]) if only_shown else uses).order_by(
        "-version_id", "edition"
    )


def recalled(uses: Sequence[Use], *, by: User) -> Iterator[Recalled]:
    versions = signed_versions().in_bulk([use.version_id for use in uses])
    patients = patients_for(by).filter(id__in={v.document.patient_id for v in versions.values()})
    open_to_them = set(patients.values_list("id", flat=True))
    lines = Line.objects.only("text").in_bulk([line for use in uses for line in use.lines])
    for use in uses:
        version = versions[use.version_id]
        if version.document.patient_id in open_to_them:
            yield Recalled(use, version, True, [lines[each] for each in use.lines], use.findings)
        else:
            yield Recalled(use, version, False, [], [])
