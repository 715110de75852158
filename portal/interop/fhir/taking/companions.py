"""The companions that a source has sent so far."""

from collections.abc import Collection, Iterable

import orjson

from portal.interop.feeding import current_mender
from portal.interop.fhir.models import Companion, FhirSource
from portal.interop.fhir.taking.sent import Sent

ABOUT = "about:"


class Companions:
    def __init__(self, source: FhirSource) -> None:
        self._base = source.address
        self._own = {"organisation_id": source.organisation_id, "base": source.address}

    def find(self, *, called: Collection[str] = (), about: Iterable[str] = ()) -> list[Sent]:
        if not (names := [*called, *(ABOUT + name for name in about)]):
            return []
        rows = Companion.objects.filter(names__overlap=names, **self._own).order_by("key")
        return [Sent(orjson.loads(raw), self._base) for raw in rows.values_list("body", flat=True)]

    def keep(self, arrived: Iterable[Sent]) -> None:
        """What a person corrected serves that one replay: later it would pass for the server's."""
        latest = {each.key: each for each in arrived if each.is_companion and not current_mender()}
        rows = [
            Companion(
                key=key,
                names=[*each.names, *(ABOUT + name for name in each.about)],
                body=each.raw.decode(),
                **self._own,
            )
            for key, each in sorted(latest.items())
        ]
        Companion.objects.bulk_create(
            rows,
            update_conflicts=True,
            unique_fields=["key", "organisation", "base"],
            update_fields=["names", "body"],
        )

    def forget(self, keys: Collection[str]) -> None:
        Companion.objects.filter(key__in=keys, **self._own).delete()
