"""Changes to care teams. An organisation acts where a command on the server does."""

from collections.abc import Collection
from uuid import UUID, uuid4

from django.contrib.auth.models import Group
from django.utils.translation import gettext as _

from governance import statements
from governance.access.models import CareTeam, PatientRight
from governance.access.rights import CARE_FOR, Right, require
from governance.accounts.models import Department, Organisation, User
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Absent, Refusal, write
from governance.subjects.models import Patient

_ENTRUST = f"""
    INSERT INTO {PatientRight._meta.db_table} (group_id, permission_id, content_object_id)
    SELECT %(group)s, (
        SELECT permission.id FROM auth_permission permission
        JOIN django_content_type type ON type.id = content_type_id
        WHERE app_label = 'subjects' AND codename = '{CARE_FOR}'), id
    FROM {Patient._meta.db_table}
    WHERE id = ANY (%(ids)s::uuid[]) AND organisation_id = %(organisation)s
    ON CONFLICT DO NOTHING RETURNING content_object_id
"""


@write
def create_care_team(name: str, *, members: Collection[User], by: User | Organisation) -> CareTeam:
    organisation = by.organisation if isinstance(by, User) else by
    group = Group.objects.create(name=f"care-team-{uuid4()}")
    team = CareTeam.objects.create(organisation=organisation, name=name, group=group)
    set_members(team, members, by=by)
    return team


@write
def set_members(team: CareTeam, members: Collection[User], *, by: User | Organisation) -> None:
    if isinstance(by, User):
        _require_manager(team, by)
    before = set(team.group.user_set.values_list("username", flat=True))
    if isinstance(by, User) and by in members and by.username not in before:
        raise Refusal(_("Someone else must add you to a care team."), code="own_access")
    colleagues = [member for member in members if member.organisation_id == team.organisation_id]
    team.group.user_set.set(colleagues)
    after = {member.username for member in colleagues}
    if after != before:
        joined, left = sorted(after - before), sorted(before - after)
        audit.record(Act.RIGHTS_CHANGED, team, by=by, joined=joined, left=left)


def care_team_of(user: User) -> CareTeam:
    """The person's first care team; one of their own where they have none."""
    team = CareTeam.objects.filter(group__user=user).first()
    return team or create_care_team(str(user), members=[user], by=user.organisation)


@write
def entrust(team: CareTeam, patient_ids: Collection[UUID], *, by: User | Organisation) -> None:
    """Put patients in a team's care. The caller has checked that `by` may hand them over."""
    values = {"ids": list(patient_ids), "organisation": team.organisation_id}
    added = statements.execute(_ENTRUST, values | {"group": team.group_id})
    audit.record_each(Act.RIGHTS_CHANGED, team, [id_ for (id_,) in added], by=by, care="began")


@write
def describe(
    team: CareTeam, *, name: str, department: Department | None, is_shared: bool, by: User
) -> None:
    """Name it, place it in a department, and say whether its charts are open to all of that."""
    _require_manager(team, by)
    team.refresh_from_db()
    if department and department.organisation_id != by.organisation_id:
        raise Absent
    before = _shared_with(team)
    team.name, team.department, team.is_shared = name, department, is_shared and bool(department)
    if (after := _shared_with(team)) != before:
        if after and after == by.department:
            message = _("Someone else must open a team's charts to your own department.")
            raise Refusal(message, code="own_access")
        audit.record(Act.RIGHTS_CHANGED, team, by=by, department=str(after or ""))
    team.save()


@write
def hand_over(team: CareTeam, patient_ids: Collection[UUID], *, by: User) -> int:
    """Entrust patients as information staff, and count those who are new to the team."""
    _require_manager(team, by)
    if team.group.user_set.contains(by) or (by.department and by.department == _shared_with(team)):
        raise Refusal(_("Someone else must hand patients to your own team."), code="own_access")
    held = PatientRight.objects.filter(group=team.group_id, content_object__in=patient_ids)
    before = held.count()
    entrust(team, patient_ids, by=by)
    return held.count() - before


@write
def take_from(team: CareTeam, patient_ids: Collection[UUID], *, by: User) -> int:
    """End the team's care as information staff, and count the patients whom it had."""
    _require_manager(team, by)
    return end_care(team, patient_ids, by=by)


@write
def end_care(team: CareTeam, patient_ids: Collection[UUID], *, by: User | Organisation) -> int:
    """The caller has checked that `by` may end it."""
    held = PatientRight.objects.filter(group=team.group_id, content_object__in=patient_ids)
    for patient_id in held.values_list("content_object", flat=True):
        audit.record(Act.RIGHTS_CHANGED, team, by=by, patient_id=patient_id, care="ended")
    return held.delete()[0]


def _shared_with(team: CareTeam) -> Department | None:
    return team.department if team.is_shared else None


def _require_manager(team: CareTeam, by: User) -> None:
    require(by, Right.MANAGE)
    if team.organisation_id != by.organisation_id:
        raise Absent
