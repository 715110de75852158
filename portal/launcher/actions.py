"""What is done from the server's command line, where the organisation itself acts."""

import secrets

from django.db import transaction

from governance.accounts.models import Organisation, Role, User
from governance.audit import actions as audit
from governance.audit.models import Act


@transaction.atomic
def found_organisation(name: str) -> dict[str, str]:
    """Create it, with one person to set it up and another to approve; return their passwords."""
    organisation = Organisation.objects.create(slug="hospital", name=name)
    passwords = {role.value: secrets.token_urlsafe(12) for role in (Role.IT, Role.REVIEWER)}
    for role, password in passwords.items():
        user = User.objects.create_user(
            role, None, password, organisation=organisation, roles=[role]
        )
        audit.record(Act.RIGHTS_CHANGED, user, by=organisation, roles=[role])
    return passwords
