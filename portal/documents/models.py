from typing import TypedDict
from uuid import uuid4

from django.db import models
from django.utils.translation import gettext_lazy as _

from agents.runs.models import Run, Sentence
from governance.accounts.models import Organisation, User
from governance.audit.models import append_only
from governance.subjects.models import Encounter, Patient
from knowledge.facts import Language


class Document(models.Model):
    """One note of one kind for one encounter. Its content is in its versions."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    organisation = models.ForeignKey(Organisation, models.PROTECT, related_name="+")
    patient = models.ForeignKey(Patient, models.PROTECT, related_name="documents")
    encounter = models.ForeignKey(Encounter, models.PROTECT, null=True, related_name="+")
    kind = models.SlugField(db_index=False)  # The slug of the assistant that drafts it.
    category = models.TextField()  # Of note, when assistants read it.
    title = models.TextField()
    language: "models.CharField[str, Language]" = models.CharField(max_length=2)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        default_permissions = ()
        ordering = ["-created_at"]
        constraints = [
            models.UniqueConstraint(
                fields=["patient", "encounter", "kind"], nulls_distinct=False, name="one_of_a_kind"
            )
        ]
        verbose_name = _("document")

    def __str__(self) -> str:
        return str(self.id)

    @property
    def is_misfiled(self) -> bool:
        """Its encounter has since been withdrawn, or found to be another patient's."""
        stay = self.encounter
        return stay is not None and (stay.is_withdrawn or stay.patient_id != self.patient_id)


class Section(TypedDict):
    field: str
    title: str
    text: str


class Version(models.Model):
    """What one save stored. Whether a document is signed is a fact about its versions."""

    document = models.ForeignKey(Document, models.PROTECT, related_name="versions", db_index=False)
    number = models.PositiveIntegerField()
    sections: "models.JSONField[list[Section], list[Section]]" = models.JSONField()
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    run = models.ForeignKey(Run, models.PROTECT, null=True, related_name="adoptions")
    amendment = models.TextField(blank=True)  # Why a signed version was changed.
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        default_permissions = ()
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(fields=["document", "number"], name="version_numbered_once")
        ]
        triggers = [append_only()]

    def __str__(self) -> str:
        return f"{self.document_id} v{self.number}"

    @property
    def is_signed(self) -> bool:
        return hasattr(self, "signature")

    @property
    def awaits_countersignature(self) -> bool:
        return not self.is_signed and hasattr(self, "trainee_signature")

    @property
    def text(self) -> str:
        return "\n\n".join(f"{s['title']}:\n{s['text']}" for s in self.sections if s["text"])


class Line(models.Model):
    """One sentence of a version, and where it came from."""

    version = models.ForeignKey(Version, models.PROTECT, related_name="lines")
    field = models.CharField(max_length=64)
    start = models.PositiveIntegerField()  # In its section's text.
    text = models.TextField()
    # No origin: the clinician wrote it.
    origin = models.ForeignKey(Sentence, models.PROTECT, null=True, related_name="lines")
    edited = models.BooleanField(default=False)
    verbatim = models.BooleanField(default=False)  # Its origin's words are all still there.
    reasons = models.JSONField(default=dict)  # The clinician's, by the key of each hold.

    class Meta:
        default_permissions = ()
        ordering = ["id"]
        triggers = [append_only()]

    def __str__(self) -> str:
        return f"{self.field} {self.start}"


class Signature(models.Model):
    version = models.OneToOneField(Version, models.PROTECT, related_name="signature")
    signer = models.ForeignKey(User, models.PROTECT, related_name="+")
    signed_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        default_permissions = ()
        triggers = [append_only()]

    def __str__(self) -> str:
        return str(self.version)


class TraineeSignature(models.Model):
    """It does not make the version signed. The `Signature` that follows is the countersignature."""

    version = models.OneToOneField(Version, models.PROTECT, related_name="trainee_signature")
    signer = models.ForeignKey(User, models.PROTECT, related_name="+")
    signed_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        default_permissions = ()
        triggers = [append_only()]

    def __str__(self) -> str:
        return str(self.version)
