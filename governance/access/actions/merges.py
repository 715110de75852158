"""Who may open a chart that was made of two."""

from django.db.models.functions import Now

from governance.access.actions.teams import end_care, entrust
from governance.access.models import Basis, CareTeam, Pass
from governance.accounts.models import Organisation
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.subjects.models import Patient


def pass_on(old: Patient, new: Patient, *, by: Organisation) -> None:
    """The care teams and guests of both. If either was restricted, only those named on it."""
    for team in CareTeam.objects.filter(group__patientright__content_object=old):
        entrust(team, [new.id], by=by)
        end_care(team, [old.id], by=by)
    if old.is_restricted and not new.is_restricted:
        Patient.objects.filter(id=new.id).update(is_restricted=True)
        new.passes.in_force().update(ends_at=Now())
        audit.record(Act.RIGHTS_CHANGED, new, by=by, patient_id=new.id, restricted=True)
    carried = Basis.NAMED if old.is_restricted or new.is_restricted else Basis.CONSULTATION
    for held in old.passes.in_force().filter(basis=carried):
        same = ("organisation", "basis", "person", "team", "reason", "given_by", "ends_at")
        given = Pass.objects.create(patient=new, **{name: getattr(held, name) for name in same})
        audit.record(Act.RIGHTS_CHANGED, given, by=by, patient_id=new.id, opened=held.basis)
    old.passes.in_force().update(ends_at=Now())
