from typing import Any

from governance.accounts.models import Organisation
from governance.audit import actions as audit
from governance.audit.models import Act
from portal.backup import schema


def record(act: Act, **detail: Any) -> None:
    """In each organisation's trail. Only its id is read, since its table may be an older one."""
    if schema.holds_a_hospital():
        for organisation in Organisation.objects.only("id").order_by():
            audit.record(act, by=organisation, **detail)
