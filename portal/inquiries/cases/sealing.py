"""One moment's view of the database becomes files, an inventory and an audit event, or nothing."""

from collections.abc import Iterable
from contextlib import suppress

from django.core.cache import cache
from django.db import connection, transaction
from django.utils import timezone
from redis import RedisError

from governance.audit import actions as audit
from governance.audit.models import Act
from portal.inquiries.cases import drafts, record, trail
from portal.inquiries.cases.files import File, digest_of, inventory_of
from portal.inquiries.models import Case, Item, Seal
from portal.inquiries.queries import patient_to_look_into


@transaction.atomic(durable=True)
def seal(case: Case) -> Seal:
    with connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
    by = case.opened_by
    case.patient = patient_to_look_into(case.patient_id, by=by)  # The snapshot begins here.
    made = Seal(case=case, sealed_at=timezone.now())
    digests: dict[str, str] = {}
    runs = (drafts.files_of_run(run, made) for run in drafts.runs_about(made))
    parts = [record.files(made), *runs, drafts.files(made), trail.files(made)]
    with timezone.override(by.organisation.zone):
        for done, part in enumerate(parts, 1):
            digests |= _store(part, case)
            _report(case, 100 * done // len(parts))
    made.inventory = inventory_of(digests)
    made.save()
    about = {"case": str(case.id), "seal": made.digest, "particulars": made.particulars}
    audit.record(Act.CASE_SEALED, made, by=by, patient_id=case.patient_id, **about)
    return made


def progress_of(case: Case) -> int:
    """In percent. It is kept in the cache, since nothing that the sealing writes shows yet."""
    with suppress(RedisError):
        return int(cache.get(f"sealing:{case.id}", 0))
    return 0


def _report(case: Case, percent: int) -> None:
    with suppress(RedisError):
        cache.set(f"sealing:{case.id}", percent)


def _store(files: Iterable[File], case: Case) -> dict[str, str]:
    digests = {}
    for path, content in files:
        Item.objects.create(case=case, path=path, content=content)
        digests[path] = digest_of(content)
    return digests
