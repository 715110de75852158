"""Opening a chart in an emergency, and its review.

There is no search and no preview. The clinician copies two things from the wristband, a match
opens the chart and is reviewed, and every miss gets one answer, goes on record and is counted.
"""

from datetime import timedelta
from unicodedata import normalize
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from governance.access.actions.passes import cut_short, stated
from governance.access.models import Basis, EmergencyAccess, Pass
from governance.access.rights import Right, require
from governance.accounts.models import User
from governance.audit import actions as audit
from governance.audit.models import Act, Event
from governance.audit.refusals import Absent, Refusal, write
from governance.subjects.models import Folded, Patient

TERM = timedelta(hours=1)
MOST_MISSES = 5  # In an hour.
MOST_OPENINGS = 20  # In an hour: enough for one clinician's share of a major incident.
MISSED = "no_match"


class NoMatch(Refusal):
    status = 404

    def __init__(self) -> None:
        message = _(
            "No chart was opened. Check the record number and the name against the wristband. "
            "A restricted chart opens only with a named grant, from its doctors or from compliance."
        )
        super().__init__(message, code=MISSED)
        self.recorded = True


class TooOften(Refusal):
    status = 429


def open_in_emergency(*, record_number: str, name: str, reason: str, by: User) -> EmergencyAccess:
    if opened := _attempt(record_number, name, reason, by=by):
        return opened
    raise NoMatch


@write
def review_emergency(id: UUID, *, is_justified: bool, note: str, by: User) -> EmergencyAccess:
    """Once, and never one's own. An unjustified one needs a note, and ends if it has not yet."""
    require(by, Right.AUDIT)
    ours = EmergencyAccess.objects.filter(id=id, organisation=by.organisation_id)
    if (access := ours.select_for_update(no_key=True).first()) is None:
        raise Absent
    patient_id = access.patient_id
    if access.person == by:
        message = _("Someone else must review your own emergency access.")
        raise Refusal(message, code="own_access", patient_id=patient_id)
    if access.reviewer:
        message = _("%s has already reviewed this emergency access.") % access.reviewer
        raise Refusal(message, code="reviewed", patient_id=patient_id)
    note = stated(note, patient_id) if note.strip() or not is_justified else ""
    ours.update(reviewer=by, reviewed_at=timezone.now(), is_justified=is_justified, note=note)
    if not is_justified:
        cut_short(access, by)
    audit.record(
        Act.EMERGENCY_REVIEWED, access, by=by, patient_id=patient_id, justified=is_justified
    )
    return ours.get()


@write
def _attempt(record_number: str, name: str, reason: str, *, by: User) -> EmergencyAccess | None:
    """A miss is returned and not raised, so that it is counted before the next attempt begins."""
    require(by, Right.READ)
    reason = stated(reason)
    _take_turn(by)
    numbered = _numbered(record_number, by)
    named = [patient for patient in numbered if _is_same_name(patient.name, name)]
    if len(named) != 1 or named[0].is_restricted:
        sought = numbered[0].id if len(numbered) == 1 else None
        audit.record(Act.REFUSED, by=by, patient_id=sought, code=MISSED)
        return None
    whose = {"patient": named[0], "person": by, "basis": Basis.EMERGENCY}
    for earlier in Pass.objects.in_force().filter(**whose):
        cut_short(earlier, by)
    access = EmergencyAccess.objects.create(
        organisation=by.organisation,
        reason=reason,
        given_by=by,
        ends_at=timezone.now() + TERM,
        **whose,
    )
    until = access.ends_at.isoformat()
    audit.record(Act.EMERGENCY_OPENED, access, by=by, patient_id=access.patient_id, expires=until)
    return access


def _take_turn(by: User) -> None:
    User.objects.select_for_update(no_key=True).get(id=by.id)
    lately = Event.objects.filter(actor=by, at__gt=timezone.now() - timedelta(hours=1))
    if (
        lately.filter(act=Act.REFUSED, detail__code=MISSED).count() >= MOST_MISSES
        or lately.filter(act=Act.EMERGENCY_OPENED).count() >= MOST_OPENINGS
    ):
        message = _(
            "You have tried emergency access too often in the last hour. Ask a colleague to open "
            "the chart, or its care team to invite you."
        )
        raise TooOften(message, code="too_often")


def _numbered(typed: str, by: User) -> list[Patient]:
    number = "".join(normalize("NFKC", typed).upper().split())
    patients = by.organisation.patients.exclude(record_number="")
    found = patients.alias(number=Folded("record_number")).filter(number=number)
    found = found.select_related("merged_into")
    return list(dict.fromkeys(patient.merged_into or patient for patient in found))


def _is_same_name(known: str, typed: str) -> bool:
    """Whole, but with its words in any order, case or width. An unnamed patient needs none."""
    ours, theirs = (
        "".join(c if c.isalnum() else " " for c in normalize("NFKC", name).casefold()).split()
        for name in (known, typed)
    )
    return not ours or "".join(ours) == "".join(theirs) or sorted(ours) == sorted(theirs)
