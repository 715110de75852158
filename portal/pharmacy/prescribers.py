"""Who prescribes, as a review sees them: by their account, or as a request or an order says."""

import re
from collections.abc import Iterable

from governance.access.rights import Right, holds
from governance.accounts.models import Organisation, PrescribingRight, User
from knowledge.drugs.context import Prescriber
from knowledge.formulary.words import RIGHTS
from knowledge.text.storing import storable
from portal.interop import roster
from portal.interop.models import Member
from portal.signin.names import tidy


def by_account(doctor: User) -> Prescriber:
    return Prescriber(
        rights=_held(doctor.prescribing_rights),
        department=doctor.department.name if doctor.department else None,
        is_from_account=True,
    )


def named_in(author: str, hospital: Organisation) -> User | None:
    """The doctor with an order's staff number, or the roster's only person of its name."""
    words = [word for word in re.split(r"[\s/()（）\[\]]+", author) if word]
    numbers = [word for word in words if len(words) == 1 or re.search(r"\d", word)]
    found = {person for number in numbers if (person := roster.person_called(hospital, number))}
    if not found and author and not re.search(r"\d", author):
        namesakes = list(hospital.people.filter(name__iexact=tidy(author)))
        is_enrolled = Member.objects.filter(person__in=namesakes).exists()
        found = set(namesakes) if is_enrolled else set()
    doctor = found.pop() if len(found) == 1 else None
    return doctor if doctor and doctor.is_active and holds(doctor, Right.SIGN) else None


def as_stated(rights: Iterable[str] | None = None, department: str | None = None) -> Prescriber:
    return Prescriber(rights=_held(rights), department=department and storable(department))


def _held(named: Iterable[str] | None) -> frozenset[str] | None:
    """By any of their names. The higher level of antimicrobials includes the lower."""
    if named is None:
        return None
    held = {RIGHTS.meaning(name) or storable(name) for name in named}
    if PrescribingRight.SPECIAL in held:
        held.add(PrescribingRight.RESTRICTED.value)
    return frozenset(held)
