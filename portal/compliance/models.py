from django.db import models
from django.utils.translation import gettext_lazy as _

from governance.accounts.models import Organisation, User
from governance.audit.models import Event, append_only


class Closure(models.Model):
    """An officer's finding on an event that waited in a queue."""

    event = models.OneToOneField(Event, models.PROTECT, related_name="closure")
    reviewer = models.ForeignKey(User, models.PROTECT, related_name="+")
    reviewed_at = models.DateTimeField(auto_now_add=True)
    is_justified = models.BooleanField()
    note = models.TextField()  # It may speak of a patient, so it is not in the trail's details.

    class Meta:
        default_permissions = ()
        triggers = [append_only()]

    def __str__(self) -> str:
        return str(self.event_id)


class Measure(models.TextChoices):
    PATIENTS = "patients", _("Patients opened")
    EXPORTS = "exports", _("Copies and exports")
    REFUSALS = "refusals", _("Refused attempts")


class Tally(models.Model):
    """One measure of one person's working day, counted from the trail."""

    organisation = models.ForeignKey(Organisation, models.PROTECT, related_name="+", db_index=False)
    person = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    day = models.DateField()  # The organisation's.
    measure = models.TextField(choices=Measure)
    count = models.PositiveIntegerField()
    alert = models.OneToOneField(Event, models.PROTECT, null=True, related_name="tally")

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                fields=["organisation", "day", "person", "measure"], name="tallied_once"
            )
        ]

    def __str__(self) -> str:
        return f"{self.person_id} {self.day} {self.measure}"
