from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from governance.access.actions import review_emergency
from governance.access.models import EmergencyAccess
from governance.access.rights import Right, require
from governance.accounts.models import User
from portal.compliance.paging import Selection
from portal.compliance.queues.items import Item, Particulars, Queue


class Emergencies(Queue[EmergencyAccess]):
    slug = "emergencies"
    title = _("Emergency access")
    explanation = _("Charts that a clinician opened without being on the care team.")
    is_open = Q(reviewed_at=None)
    time = "starts_at"

    def rows(self, by: User) -> QuerySet[EmergencyAccess]:
        require(by, Right.AUDIT)
        ours = EmergencyAccess.objects.filter(organisation=by.organisation_id)
        return ours.prefetch_related("person", "patient", "reviewer")

    def item(self, row: EmergencyAccess) -> Item:
        words = _("Still open, until %s") if row.is_in_force else _("Ended at %s")
        return Item(
            key=str(row.id),
            at=row.starts_at,
            person=row.person,
            patient=row.patient,
            summary=words % f"{timezone.localtime(row.ends_at):%Y-%m-%d %H:%M}",
            finding=row if row.reviewed_at else None,
        )

    def particulars(self, row: EmergencyAccess, *, by: User) -> Particulars:
        others = self.rows(by).filter(person=row.person_id).exclude(id=row.id)
        counts = {"all": others.count(), "bad": others.filter(is_justified=False).count()}
        record = _("%(all)d, of which %(bad)d found not justified") % counts
        return [(_("Reason given"), row.reason), (_("This person's other emergencies"), record)]

    def surroundings(self, row: EmergencyAccess) -> Selection:
        return Selection(
            organisation_id=row.organisation_id,
            patient_id=row.patient_id,
            actor_id=row.person_id,
            since=row.starts_at,
            until=row.ends_at,
        )

    def close(self, row: EmergencyAccess, *, is_justified: bool, note: str, by: User) -> None:
        review_emergency(row.id, is_justified=is_justified, note=note, by=by)
