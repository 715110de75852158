"""STF, in a master file (MFN) or a personnel message (PMU)."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from governance.accounts.models import Role
from portal.chart.entries import Unreadable
from portal.interop.hl7.message import Group
from portal.interop.hl7.reading import values

_ROLES = {
    Role.PHARMACIST: re.compile(r"药师|药士|pharmacist|\b(?:rph|pharmd)\b"),
    Role.NURSE: re.compile(r"护士|护师|nurse|\b(?:rn|lpn)\b"),
    Role.DOCTOR: re.compile(r"医生|医师|physician|doctor|surgeon|\b(?:md|do)\b"),
}
# HL7 table 0180, and the events of PMU.
_ACTIVE = dict.fromkeys(("MDL", "MDC", "B03", "B05", "B06"), False)
_ACTIVE |= dict.fromkeys(("MAC", "MAD", "B01", "B04"), True)


class Employee(NamedTuple):
    number: str
    name: str
    department: str
    role: Role | None
    is_active: bool | None  # None: as before.


def employees(segments: Group, event: str) -> Iterator[Employee]:
    for record in segments.split("MFE", "STF"):
        mfe, stf, pra = (record.first(name) for name in ("MFE", "STF", "PRA"))
        if not (number := values.number(stf[1]) or values.number(stf[2]) or values.number(mfe[4])):
            raise Unreadable(_("A member of staff has no number, in STF-1 or STF-2."))
        titles = " ".join(each.text for each in (stf[4], stf[18], pra[3])).lower()
        acted, flagged = _ACTIVE.get(mfe[1].code or event), {"A": True, "I": False}.get(stf[7].code)
        yield Employee(
            number,
            values.name(stf[3]),
            values.words(stf[8]),
            next((role for role, words in _ROLES.items() if words.search(titles)), None),
            acted if acted is False or flagged is None else flagged,
        )
