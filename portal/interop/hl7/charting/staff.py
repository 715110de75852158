"""Staff messages, to the roster."""

from collections.abc import Iterable

from portal.interop import roster
from portal.interop.hl7.models import Sender, StaffRecord
from portal.interop.hl7.reading.staff import Employee
from portal.interop.hl7.reading.updates import Context
from portal.signin.names import folded


def enrol(link: Sender, employees: Iterable[Employee], context: Context) -> None:
    """A late message must not give an account back to someone who has since left."""
    for each in employees:
        record, _is_new = StaffRecord.objects.get_or_create(
            organisation=link.organisation, number=folded(each.number)
        )
        if context.recorded and record.changed_at and context.recorded < record.changed_at:
            continue
        record.changed_at = context.recorded or record.changed_at
        record.is_active = record.is_active if each.is_active is None else each.is_active
        record.save()
        told = roster.Staff(each.number, each.name, each.department, each.role, record.is_active)
        for _staff, fault in roster.enrol(link, [told]):
            raise fault
