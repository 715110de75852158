from typing import Self
from uuid import uuid4

import pgtrigger
from django.contrib.auth.models import Group
from django.db import models
from django.db.models import Q
from django.db.models.functions import Now
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from guardian.models import GroupObjectPermissionBase
from simple_history.models import HistoricalRecords

from governance.accounts.models import Department, Organisation, User
from governance.audit.models import append_only
from governance.subjects.models import Encounter, Patient


class CareTeam(models.Model):
    """People who look after the same patients. Its group holds the members and the rights."""

    organisation = models.ForeignKey(Organisation, models.PROTECT, related_name="care_teams")
    name = models.CharField(_("name"), max_length=100)
    department = models.ForeignKey(
        Department,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="care_teams",
        verbose_name=_("department"),
    )
    is_shared = models.BooleanField(
        _("open to the whole department"),
        default=False,
        help_text=_("The department's other clinicians may open this team's charts too."),
    )
    group = models.OneToOneField(Group, models.PROTECT, related_name="care_team", editable=False)
    history = HistoricalRecords()

    class Meta:
        ordering = ["id"]
        verbose_name = _("care team")
        verbose_name_plural = _("care teams")

    def __str__(self) -> str:
        return self.name


class PatientRight(GroupObjectPermissionBase):
    """guardian's row with a real foreign key, so that lists join and nothing is left orphaned."""

    content_object = models.ForeignKey(Patient, models.CASCADE, related_name="rights")


class Basis(models.TextChoices):
    """Why a chart is open to a person."""

    CARE_TEAM = "care_team", _("Care team")
    DEPARTMENT = "department", _("Department")
    NAMED = "named", _("Named grant")
    CONSULTATION = "consultation", _("Consultation")
    EMERGENCY = "emergency", _("Emergency access")
    COMPLIANCE = "compliance", _("Compliance")
    PRESCRIPTION = "prescription", _("Prescription review")


class Passes(models.QuerySet["Pass"]):
    def in_force(self) -> Self:
        return self.filter(ends_at__gt=Now())  # By the one clock that every process shares.

    def held_by(self, person_id: int) -> Self:
        teams = CareTeam.objects.filter(group__user=person_id)
        return self.in_force().filter(Q(person=person_id) | Q(team__in=teams))


class Pass(models.Model):
    """Opens one chart for a time: a consultation, an emergency, a named grant or a review.

    Its reason may speak of the patient, so it stays out of the trail's details and the admin.
    """

    id = models.UUIDField(primary_key=True, default=uuid4)
    organisation = models.ForeignKey(Organisation, models.PROTECT, related_name="+")
    patient = models.ForeignKey(Patient, models.PROTECT, related_name="passes")
    basis = models.CharField(max_length=12, choices=Basis)
    person = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    team = models.ForeignKey(CareTeam, models.PROTECT, null=True, related_name="+")
    reason = models.TextField()
    given_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    starts_at = models.DateTimeField(default=timezone.now)
    ends_at = models.DateTimeField()
    ended_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")  # Early.
    objects = Passes.as_manager()

    class Meta:
        default_permissions = ()
        ordering = ["-starts_at"]
        verbose_name = _("access to a chart")
        indexes = [models.Index(fields=["ends_at"], name="passes_by_end")]
        constraints = [
            models.CheckConstraint(
                condition=Q(person__isnull=False, team=None)
                | Q(person=None, team__isnull=False, basis=Basis.CONSULTATION),
                name="pass_has_one_holder",
            )
        ]
        triggers = [
            pgtrigger.Protect(name="kept", operation=pgtrigger.Delete),
            pgtrigger.ReadOnly(name="frozen", exclude=["ends_at", "ended_by"]),
            pgtrigger.Protect(
                name="never_longer",
                operation=pgtrigger.Update,
                condition=pgtrigger.Q(new__ends_at__gt=pgtrigger.F("old__ends_at")),
            ),
        ]

    def __str__(self) -> str:
        return str(self.id)

    @property
    def holder(self) -> User | CareTeam | None:
        return self.person or self.team

    @property
    def is_in_force(self) -> bool:
        return self.ends_at > timezone.now()


class EmergencyAccess(Pass):
    """A pass that a clinician took. It waits in the compliance queue until `reviewed_at`."""

    reviewer = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    reviewed_at = models.DateTimeField(null=True)
    is_justified = models.BooleanField(null=True)
    note = models.TextField(blank=True)

    class Meta:
        default_permissions = ()
        verbose_name = _("emergency access")
        triggers = [
            pgtrigger.Protect(name="kept", operation=pgtrigger.Delete),
            pgtrigger.Protect(
                name="reviewed_once",
                operation=pgtrigger.Update,
                condition=pgtrigger.Q(old__reviewed_at__isnull=False),
            ),
        ]


class Grant(models.Model):
    """The server-checked scope of one run. Tools and models take this, never a patient id."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    organisation = models.ForeignKey(Organisation, models.PROTECT, related_name="+")
    operator = models.ForeignKey(User, models.PROTECT, related_name="+")
    patient = models.ForeignKey(Patient, models.PROTECT, null=True, related_name="+")
    encounter = models.ForeignKey(Encounter, models.PROTECT, null=True, related_name="+")
    patient_version = models.PositiveIntegerField(null=True)
    encounter_version = models.PositiveIntegerField(null=True)
    purpose = models.SlugField(db_index=False)  # The slug of the assistant or the team.
    tools = models.JSONField(default=list)  # The names of those that it may call.
    is_batch = models.BooleanField(default=False)  # Nobody is waiting, so others go first.
    expires_at = models.DateTimeField()

    class Meta:
        default_permissions = ()
        triggers = [append_only()]

    def __str__(self) -> str:
        return str(self.id)


class Revocation(models.Model):
    """Ends a grant early: no tool or model is called under it again."""

    grant = models.OneToOneField(Grant, models.PROTECT, primary_key=True)

    class Meta:
        default_permissions = ()
        triggers = [append_only()]

    def __str__(self) -> str:
        return str(self.grant_id)
