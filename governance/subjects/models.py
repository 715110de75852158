from datetime import datetime
from uuid import UUID

from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex, HashIndex
from django.db import models
from django.utils.translation import gettext_lazy as _

from governance.accounts.models import Organisation


class Folded(models.Func):
    """Text in plain capitals and digits, never full-width ones, and without its spaces."""

    template = "upper(replace(normalize(%(expressions)s, NFKC), ' ', ''))"
    arg_joiner = " || "
    output_field = models.TextField()


class Characters(models.Func):
    """For an index that finds any part of a name. Trigrams would find none of two characters."""

    template = "string_to_array(%(expressions)s, NULL)"
    output_field = ArrayField(models.TextField())


class Patient(models.Model):
    """Kept by the importers. `id` and `version` are those of the patient's fact in the chart."""

    class Sex(models.TextChoices):
        FEMALE = "female", _("Female")
        MALE = "male", _("Male")
        OTHER = "other", _("Other")
        UNKNOWN = "unknown", _("Sex not recorded")

    id = models.UUIDField(primary_key=True)
    version = models.PositiveIntegerField(default=1)
    organisation = models.ForeignKey(Organisation, models.PROTECT, related_name="patients")
    name = models.TextField()
    record_number = models.TextField(blank=True, db_index=True)
    sex = models.CharField(max_length=10, choices=Sex, default=Sex.UNKNOWN)
    born = models.CharField(max_length=10, blank=True)  # An ISO date, a month or only a year.
    language = models.CharField(max_length=2, default="zh")  # Of the chart, not of the person.
    is_restricted = models.BooleanField(default=False, db_default=False)  # To named people.
    # The record that took this one's place. It was never itself merged.
    merged_into = models.ForeignKey("self", models.PROTECT, null=True, related_name="merged")
    merged_at = models.DateTimeField(null=True)
    # Stored, since no index narrows a search for digits, and folding every row is slow.
    searched = models.GeneratedField(
        expression=Folded("name", models.Value(","), "record_number"),
        output_field=models.TextField(),
        db_persist=True,
    )

    class Meta:
        default_permissions = ()
        permissions = [("care_for", "Is on the patient's care team")]
        verbose_name = _("patient")
        indexes = [
            models.Index(Folded("record_number"), name="patients_by_number"),
            HashIndex(Folded("name"), name="patients_by_name"),  # It takes a name of any length.
            GinIndex(Characters("searched"), fastupdate=False, name="patients_by_character"),
            models.Index(
                fields=["id"], condition=models.Q(is_restricted=True), name="patients_restricted"
            ),
        ]

    def __str__(self) -> str:
        return str(self.id)  # Never the name: this reaches logs and the admin.

    @property
    def chart_id(self) -> UUID:
        return self.merged_into_id or self.id


def is_restricted(patient: str = "patient") -> models.Exists:
    """Of the patient in this column. It reads the few who are, where a join would read all."""
    return models.Exists(Patient.objects.filter(id=models.OuterRef(patient), is_restricted=True))


def records_of(patient_id: UUID) -> list[UUID]:
    """The patient's own id, and those merged into it, under which the trail has their past."""
    merged = Patient.objects.filter(merged_into=patient_id)
    return [patient_id, *merged.values_list("id", flat=True)]


class Encounter(models.Model):
    """Kept by the importers. `id` and `version` are those of the encounter's fact in the chart."""

    class Kind(models.TextChoices):
        INPATIENT = "inpatient", _("Hospital stay")
        OUTPATIENT = "outpatient", _("Outpatient visit")
        EMERGENCY = "emergency", _("Emergency visit")
        OTHER = "other", _("Encounter")

    id = models.UUIDField(primary_key=True)
    version = models.PositiveIntegerField(default=1)
    patient = models.ForeignKey(Patient, models.PROTECT, related_name="encounters")
    # The whole stay that this is a part of, however deep. Runs and documents are about wholes.
    part_of = models.ForeignKey("self", models.PROTECT, null=True, related_name="parts")
    kind = models.CharField(max_length=12, choices=Kind, default=Kind.OTHER)
    title = models.TextField(blank=True)
    is_open = models.BooleanField(default=False)
    is_withdrawn = models.BooleanField(default=False)  # Entered in error, or cancelled.
    start = models.DateTimeField(null=True)
    end = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
        ordering = [models.F("start").desc(nulls_last=True), "id"]
        verbose_name = _("encounter")
        indexes = [
            models.Index(
                fields=["patient"], condition=models.Q(is_open=True), name="encounters_open"
            )
        ]

    def __str__(self) -> str:
        return str(self.id)

    def as_of(self, now: datetime) -> datetime:
        """The moment that a run about this encounter looks back from."""
        if self.end and not self.is_open:
            return self.end
        return max(now, self.start or now)  # De-identified charts are dated in the future.
