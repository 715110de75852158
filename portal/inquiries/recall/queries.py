"""Each reads one range of the index of uses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Max, Q, QuerySet

from governance.access.rights import Right, require
from governance.accounts.models import User
from portal.documents.models import Line, Version
from portal.inquiries.models import Use
from portal.inquiries.queries import patients_for, signed_versions


@dataclass(frozen=True, slots=True)
class Recalled:
    use: Use
    version: Version
    # A restricted chart is listed, or the recall would miss it, but with none of its words.
    is_open: bool
    lines: list[Line]
    findings: list[str]


def editions_used(kind: str, *, by: User) -> QuerySet[Use, Any]:
    """Those that any signed version used, with how many did. Of one name, the last used first."""
    counted = (
        _uses(kind, by).values("name", "edition").annotate(signed=Count("*"), last=Max("version"))
    )
    return counted.order_by("name", "-last")


def uses_of(
    kind: str, name: str, edition: str = "", only_shown: bool = False, *, by: User
) -> QuerySet[Use]:
    """Of one edition, or of any. The newest first."""
    uses = _uses(kind, by).filter(Q(edition=edition) if edition else Q(), name=name)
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


def _uses(kind: str, by: User) -> QuerySet[Use]:
    require(by, Right.AUDIT)
    return Use.objects.filter(organisation=by.organisation_id, kind=kind)
