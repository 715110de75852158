"""Is a case as it was sealed? The audit key vouches for an event, that for the inventory, and
the inventory for each item. Hashing is done here: the database's owner could redefine its own.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from governance.audit import vouchers
from governance.audit.chain.contents import contents_of
from governance.audit.models import Act, Event
from governance.subjects.models import records_of
from portal.inquiries.cases.files import File, digest_of, digests_in
from portal.inquiries.models import Case

AT_ONCE = 20  # Items in memory.


@dataclass(frozen=True, slots=True)
class Checked:
    path: str
    digest: str  # As it was sealed.
    size: int | None
    damage: str


@dataclass(frozen=True, slots=True)
class Verification:
    damage: str  # To the seal itself.
    items: list[Checked]

    @property
    def damaged(self) -> list[Checked]:
        return [item for item in self.items if item.damage]

    @property
    def is_intact(self) -> bool:
        return not (self.damage or self.damaged)


def verify(case: Case) -> Verification:
    sealed = digests_in(case.seal.inventory)
    found = {path: (digest_of(content), len(content)) for path, content in files_of(case)}
    items = []
    for path in sorted(sealed.keys() | found.keys()):
        digest, size = found.get(path, (None, None))
        items.append(Checked(path, sealed.get(path, ""), size, _damage(sealed.get(path), digest)))
    return Verification(_damage_to_seal(case, sealing_of(case)), items)


def sealing_of(case: Case) -> Event | None:
    """If there is one and the case has no seal, someone has removed that."""
    events = Event.objects.filter(patient__in=records_of(case.patient_id), act=Act.CASE_SEALED)
    return events.filter(detail__case=str(case.id)).first()


def files_of(case: Case) -> Iterator[File]:
    items = case.items.order_by("path").values_list("path", "content")
    return ((path, bytes(content)) for path, content in items.iterator(AT_ONCE))


def _damage(sealed: str | None, found: str | None) -> str:
    if sealed is None:
        return _("Added since the sealing")
    if found is None:
        return _("Removed since the sealing")
    return _("Changed since the sealing") if found != sealed else ""


def _damage_to_seal(case: Case, event: Event | None) -> str:
    if event is None:
        return _("The audit trail has no event of this sealing.")
    for *texts, voucher in contents_of([event.id])[event.id].copies:
        if not vouchers.vouches_for(bytes(voucher or b""), texts):
            return _("The audit event of this sealing has been changed, or its key is not known.")
    if event.detail.get("seal") != case.seal.digest:
        return _("The inventory is not the one that was sealed.")
    if event.detail.get("particulars") != case.seal.particulars:
        return _("The case's number, its description or its time of sealing has been changed.")
    return ""
