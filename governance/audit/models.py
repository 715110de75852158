import pgtrigger
from django.db import models
from django.db.models.functions import Now
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from governance.accounts.models import Organisation, User
from governance.audit.vouchers import VoucherField
from governance.subjects.models import Patient


def append_only() -> pgtrigger.Protect:
    return pgtrigger.Protect(name="append_only", operation=pgtrigger.Update | pgtrigger.Delete)


class Act(models.TextChoices):
    SIGNED_IN = "signed_in", _("Signed in")
    SIGNED_OUT = "signed_out", _("Signed out")
    TOKEN_ISSUED = "token_issued", _("Issued an API token")
    REFUSED = "refused", _("Was refused")
    PATIENTS_LISTED = "patients_listed", _("Listed patients")
    CHART_READ = "chart_read", _("Read a chart")
    SOURCE_READ = "source_read", _("Opened a source")
    RUN_READ = "run_read", _("Read a draft")
    DOCUMENT_READ = "document_read", _("Read a document")
    LIBRARY_SEARCHED = "library_searched", _("Searched the library")
    LIBRARY_READ = "library_read", _("Read in the library")
    TRAIL_READ = "trail_read", _("Read the audit trail")
    CHART_IMPORTED = "chart_imported", _("Added to a chart")
    FACT_CONFIRMED = "fact_confirmed", _("Confirmed an extracted fact")
    RUN_REQUESTED = "run_requested", _("Asked for a draft")
    TOOL_CALLED = "tool_called", _("Read through an assistant")
    MODEL_CALLED = "model_called", _("Called a model")
    RUN_ENDED = "run_ended", _("Run ended")
    ADOPTED = "adopted", _("Adopted from a draft")
    DOCUMENT_SAVED = "document_saved", _("Saved a document")
    DOCUMENT_SIGNED = "document_signed", _("Signed a document")
    TRAINEE_SIGNED = "trainee_signed", _("Signed as a trainee")
    DOCUMENT_COPIED = "document_copied", _("Copied from a document")
    SUBMITTED = "submitted", _("Submitted for review")
    APPROVED = "approved", pgettext_lazy("act", "Approved")
    REJECTED = "rejected", pgettext_lazy("act", "Rejected")
    RETIRED = "retired", pgettext_lazy("act", "Retired")
    TRIED = "tried", _("Tried a version on a synthetic chart")
    PREVIEWED = "previewed", _("Previewed a request to a model")
    BUDGET_CHANGED = "budget_changed", _("Changed a budget")
    ROUND_CHANGED = "round_changed", _("Changed a ward round's schedule")
    ROUND_STARTED = "round_started", _("Started a ward round")
    RIGHTS_CHANGED = "rights_changed", _("Changed rights")
    EMERGENCY_OPENED = "emergency_opened", _("Opened a chart in an emergency")
    EMERGENCY_REVIEWED = "emergency_reviewed", _("Reviewed an emergency access")


class Event(models.Model):
    """One act. `detail` holds ids, codes and counts, never patient text."""

    at = models.DateTimeField(db_default=Now())
    organisation = models.ForeignKey(Organisation, models.PROTECT, related_name="+", db_index=False)
    # No actor: the product itself, or a command on the server.
    actor = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", db_index=False)
    act = models.CharField(max_length=32, choices=Act)
    patient = models.ForeignKey(
        Patient, models.PROTECT, null=True, related_name="+", db_index=False
    )
    target_type = models.CharField(max_length=64, blank=True)  # As in "documents.version".
    target_id = models.CharField(max_length=64, blank=True)
    detail = models.JSONField(default=dict)
    voucher = VoucherField()

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(fields=[column, "-id"], name=f"event_by_{column}")
            for column in ("organisation", "actor", "patient")
        ] + [models.Index(fields=["organisation", "act", "-id"], name="event_by_act")]
        triggers = [
            append_only(),
            pgtrigger.Trigger(
                name="awaits_sealing",
                when=pgtrigger.After,
                operation=pgtrigger.Insert,
                func="INSERT INTO audit_pending (event_id) VALUES (NEW.id); RETURN NULL;",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.act} {self.target_type} {self.target_id}"


class Pending(models.Model):
    """An event that is not sealed yet. Following ids instead would skip one that commits late."""

    event_id = models.BigIntegerField(primary_key=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.event_id)


class Link(models.Model):
    """An event's place in the chain. Its seal signs the event and the seal before."""

    position = models.BigIntegerField(primary_key=True)  # From 1, with no gaps.
    event_id = models.BigIntegerField()
    seal = models.BinaryField()

    class Meta:
        default_permissions = ()
        triggers = [append_only()]

    def __str__(self) -> str:
        return str(self.position)
