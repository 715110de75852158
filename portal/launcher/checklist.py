"""From an empty installation to a first run. Each step is read from what is there, never ticked."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from agents.catalog.models import Skill, Team
from agents.runs.models import Run
from governance.access.models import PatientRight
from governance.access.rights import Right, holds
from governance.accounts.models import Organisation, Role, RoleRequest, User
from governance.approval.models import State
from governance.gateway.jobs import Job
from governance.gateway.models import Deployment


@dataclass(frozen=True)
class Next:
    text: str
    right: Right | None = None  # Of whoever does it, where that is in the admin.
    page: str = ""


@dataclass(frozen=True)
class Step:
    title: str
    todo: str  # Empty once it is done.
    url: str


def steps_for(by: User) -> list[Step]:
    """None once an assistant has been run on a chart."""
    hospital = by.organisation
    if Run.objects.filter(organisation=hospital, grant__patient__isnull=False).exists():
        return []
    first_run = Next(_("A doctor signs in, opens a patient and chooses an assistant."))
    found = {
        _("Organisation"): _organisation(hospital),
        _("People"): _people(hospital),
        _("A model"): _model(hospital),
        _("Approvals"): _approvals(hospital),
        _("Charts"): _charts(hospital),
        _("A first run"): first_run,
    }
    return [_step(title, next_, by) for title, next_ in found.items()]


def _step(title: str, next_: Next | None, by: User) -> Step:
    if next_ is None:
        return Step(title, "", "")
    is_theirs = next_.right is not None and holds(by, next_.right)
    return Step(title, next_.text, next_.page if is_theirs else "")


def _organisation(hospital: Organisation) -> Next | None:
    if hospital.history.count() > 1 or hospital.departments.exists():
        return None
    page = reverse("admin:accounts_organisation_change", args=[hospital.id])
    text = _("Information staff check the hospital's name and time zone, and save them.")
    return Next(text, Right.MANAGE, page)


def _people(hospital: Organisation) -> Next | None:
    doctor = {"roles__contains": [Role.DOCTOR]}
    if hospital.people.filter(is_active=True, **doctor).exists():
        return None
    asked = RoleRequest.objects.filter(person__organisation=hospital, **doctor)
    if asked.filter(person__has_given_password=False).exists():
        text = _("A reviewer confirms the doctor's role.")
        return Next(text, Right.CONFIRM, reverse("access:roles"))
    if asked.exists():
        return Next(_("The doctor signs in once, and chooses a password of their own."))
    text = _("Information staff add a doctor.")
    return Next(text, Right.MANAGE, reverse("admin:accounts_user_add"))


def _model(hospital: Organisation) -> Next | None:
    states = Deployment.objects.filter(organisation=hospital, job=Job.CHAT).values_list("state")
    if (State.APPROVED,) in states:
        return None
    if (State.IN_REVIEW,) in states:
        text = _("A reviewer approves the model.")
        return Next(text, Right.APPROVE, _in_review("gateway_deployment"))
    text = _("Information staff add a model. Without one, drafts hold what code can write.")
    return Next(text, Right.MANAGE, reverse("admin:gateway_deployment_add"))


def _approvals(hospital: Organisation) -> Next | None:
    approved = {"organisation": hospital, "state": State.APPROVED}
    if not Skill.objects.filter(**approved).exists():
        text = _("A reviewer reads and approves the skills that the hospital will use.")
        return Next(text, Right.APPROVE, _in_review("catalog_skill"))
    if not Team.objects.filter(**approved).exists():
        text = _("A reviewer approves their teams.")
        return Next(text, Right.APPROVE, _in_review("catalog_team"))
    return None


def _charts(hospital: Organisation) -> Next | None:
    cared_for = PatientRight.objects.filter(group__care_team__organisation=hospital)
    if cared_for.filter(group__user__roles__contains=[Role.DOCTOR]).exists():
        return None
    if hospital.patients.exists():
        text = _("Information staff put the doctor in a care team, and hand patients to it.")
        return Next(text, Right.MANAGE, reverse("admin:access_careteam_changelist"))
    text = _("Information staff link the record system, or a doctor uploads an export.")
    return Next(text, Right.MANAGE, reverse("admin:app_list", args=["interop"]))


def _in_review(model: str) -> str:
    return f"{reverse(f'admin:{model}_changelist')}?state__exact={State.IN_REVIEW}"
