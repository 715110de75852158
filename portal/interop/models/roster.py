"""What the hospital's systems have said of people and care. Only that can they take back."""

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q

from governance.access.models import CareTeam
from governance.accounts.models import Organisation, User
from governance.subjects.models import Patient


class Member(models.Model):
    person = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    role = models.CharField(max_length=20, blank=True)
    is_active = models.BooleanField(default=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.pk)


class Unit(models.Model):
    """A team, a ward or one doctor, and the care team that stands for it."""

    organisation = models.ForeignKey(Organisation, models.PROTECT, related_name="+", db_index=False)
    key = models.TextField()
    team = models.ForeignKey(CareTeam, models.PROTECT, related_name="+")
    numbers = ArrayField(models.TextField(), default=list)  # Some may have no account yet.

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["organisation", "key"], name="one_unit")]

    def __str__(self) -> str:
        return self.key


class Posting(models.Model):
    """A team's care of a patient during one stay or visit."""

    patient = models.ForeignKey(Patient, models.PROTECT, related_name="+")
    visit = models.TextField()
    team = models.ForeignKey(CareTeam, models.PROTECT, related_name="+", db_index=False)
    ends_at = models.DateTimeField(null=True)
    opened_chart = models.BooleanField()  # Or else a person had, and it stays open afterwards.

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(fields=["ends_at"], condition=Q(ends_at__isnull=False), name="ending")
        ]

    def __str__(self) -> str:
        return str(self.pk)
