from typing import Any

import pgtrigger
from django.contrib.postgres.indexes import GinIndex, OpClass
from django.db import models
from django.db.models import Q
from django.db.models.fields.json import KeyTransform
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from governance.accounts.models import Organisation, User
from governance.audit.context import Channel
from governance.audit.vouchers import VoucherField
from governance.subjects.models import Patient


def append_only() -> pgtrigger.Protect:
    return pgtrigger.Protect(name="append_only", operation=pgtrigger.Update | pgtrigger.Delete)


def never_emptied() -> pgtrigger.Trigger:
    """A row's triggers do not see a TRUNCATE."""
    return pgtrigger.Trigger(
        name="never_emptied",
        when=pgtrigger.Before,
        operation=pgtrigger.Truncate,
        level=pgtrigger.Statement,
        func="RAISE EXCEPTION 'The audit trail cannot be emptied.';",
    )


class Act(models.TextChoices):
    SIGNED_IN = "signed_in", _("Signed in")
    SIGNED_OUT = "signed_out", _("Signed out")
    SIGN_IN_FAILED = "sign_in_failed", _("Failed to sign in")
    LOCKED_OUT = "locked_out", _("Was locked out")
    UNLOCKED = "unlocked", _("Unlocked an account")
    CREDENTIALS_CHANGED = "credentials_changed", _("Changed how an account signs in")
    TOKEN_ISSUED = "token_issued", _("Issued an API token")
    TOKEN_REVOKED = "token_revoked", _("Revoked an API token")
    TOKEN_REFUSED = "token_refused", _("Used an expired or revoked API token")
    REFUSED = "refused", _("Was refused")
    PATIENTS_LISTED = "patients_listed", _("Listed patients")
    CHART_READ = "chart_read", _("Read a chart")
    SOURCE_READ = "source_read", _("Opened a source")
    RUN_READ = "run_read", _("Read a draft")
    DOCUMENT_READ = "document_read", _("Read a document")
    CONVERSATION_READ = "conversation_read", _("Read a conversation")
    LIBRARY_SEARCHED = "library_searched", _("Searched the library")
    LIBRARY_READ = "library_read", _("Read in the library")
    UNUSUAL_VOLUME = "unusual_volume", _("Reached an unusual volume")
    CONCERN_CLOSED = "concern_closed", _("Closed an item in a queue")
    TRAIL_READ = "trail_read", _("Read the audit trail")
    EXPORTED = "exported", _("Exported")
    CASE_OPENED = "case_opened", _("Opened a complaint case")
    CASE_SEALED = "case_sealed", _("Sealed a complaint case")
    CHART_IMPORTED = "chart_imported", _("Added to a chart")
    PATIENTS_MERGED = "patients_merged", _("Merged two records of one patient")
    LAUNCHED = "launched", _("Came from the record system")
    CARDS_SHOWN = "cards_shown", _("Was shown cards in the record system")
    CARD_ANSWERED = "card_answered", _("Acted on a card in the record system")
    LINK_POLLED = "link_polled", _("Asked a hospital system for its changes")
    MESSAGE_READ = "message_read", _("Opened a waiting message")
    MESSAGE_REPLAYED = "message_replayed", _("Replayed a waiting message")
    MESSAGE_DISCARDED = "message_discarded", _("Discarded a waiting message")
    TABLE_PREVIEWED = "table_previewed", _("Previewed a table before importing it")
    MAPPING_CHANGED = "mapping_changed", _("Changed a column mapping")
    FACT_CONFIRMED = "fact_confirmed", _("Confirmed an extracted fact")
    FACT_REJECTED = "fact_rejected", _("Rejected an extracted fact")
    VALUE_SUPPLIED = "value_supplied", _("Supplied a value for a score")
    VALUE_CORRECTED = "value_corrected", _("Corrected a supplied value")
    VALUE_WITHDRAWN = "value_withdrawn", _("Withdrew a supplied value")
    RUN_REQUESTED = "run_requested", _("Asked for a draft")
    TOOL_CALLED = "tool_called", _("Read through an assistant")
    MODEL_CALLED = "model_called", _("Called a model")
    RUN_ANSWERED = "run_answered", _("Answered a run's questions")
    RUN_ENDED = "run_ended", _("Run ended")
    ADOPTED = "adopted", _("Adopted from a draft")
    TYPING_KEPT = "typing_kept", _("Began to edit a document")
    DOCUMENT_SAVED = "document_saved", _("Saved a document")
    DOCUMENT_SIGNED = "document_signed", _("Signed a document")
    TRAINEE_SIGNED = "trainee_signed", _("Signed as a trainee")
    DOCUMENT_COPIED = "document_copied", _("Copied from a document")
    SENT_FOR_SIGNING = "sent_for_signing", _("Sent a document to be signed in the record system")
    SENT_OUT = "sent_out", _("Delivered to a hospital system")
    MESSAGE_RESENT = "message_resent", _("Sent a waiting message again")
    OVERRODE = "overrode", _("Overrode a check")
    REMINDED = "reminded", _("Raised a reminder")
    ITEM_MOVED = "item_moved", _("Acted on a worklist item")
    ITEM_READ = "item_read", _("Read a worklist item")
    RESULT_ACKNOWLEDGED = "result_acknowledged", _("Acknowledged a result")
    ESCALATION_CHANGED = "escalation_changed", _("Changed due times and escalation")
    PRESCRIPTION_REVIEWED = "prescription_reviewed", _("Had a prescription reviewed")
    PRESCRIPTION_READ = "prescription_read", _("Read a prescription review")
    PRESCRIPTION_MOVED = "prescription_moved", _("Acted on a prescription review")
    ASKED = "asked", _("Asked in a conversation")
    CONVERSATION_REMOVED = "conversation_removed", _("Removed a conversation from view")
    REMEMBERED = "remembered", _("Kept a note in memory")
    FORGOTTEN = "forgotten", _("Deleted from memory")
    RATED = "rated", _("Rated a draft")
    DISAGREED = "disagreed", _("Disagreed with a draft")
    VETOED = "vetoed", _("Vetoed a draft")
    OBJECTION_WITHDRAWN = "objection_withdrawn", _("Took back an objection")
    SCORED = "scored", _("Scored a draft")
    EXAMPLE_PROPOSED = "example_proposed", _("Proposed a de-identified example")
    EXAMPLE_DECIDED = "example_decided", _("Decided on a de-identified example")
    PLAN_STARTED = "plan_started", _("Started a plan")
    PLAN_READ = "plan_read", _("Read a plan")
    PLAN_SUPPLIED = "plan_supplied", _("Supplied evidence or a version to a plan")
    PLAN_STEP_MOVED = "plan_step_moved", _("Began or ended a step of a plan")
    PLAN_OVERRIDDEN = "plan_overridden", _("Took a step that was not ready, in an emergency")
    PLAN_ENDED = "plan_ended", _("Ended a plan")
    ASSESSED = "assessed", _("Recorded an assessment of competency")
    SUBMITTED = "submitted", _("Submitted for review")
    APPROVED = "approved", pgettext_lazy("act", "Approved")
    REJECTED = "rejected", pgettext_lazy("act", "Rejected")
    RETIRED = "retired", pgettext_lazy("act", "Retired")
    EVALUATED = "evaluated", _("Started an evaluation")
    GATE_OVERRIDDEN = "gate_overridden", _("Approved without a passed evaluation")
    ROLLED_BACK = "rolled_back", _("Rolled back to an earlier version")
    TRIED = "tried", _("Tried a version on a synthetic chart")
    PREVIEWED = "previewed", _("Previewed a request to a model")
    BUDGET_CHANGED = "budget_changed", _("Changed a budget")
    ROUND_CHANGED = "round_changed", _("Changed a ward round's schedule")
    ROUND_STARTED = "round_started", _("Started a ward round")
    BACKUP_STARTED = "backup_started", _("Started a backup")
    BACKUP_FAILED = "backup_failed", _("Failed to finish a backup")
    RESTORED = "restored", _("Restored a backup")
    RIGHTS_CHANGED = "rights_changed", _("Changed rights")
    EMERGENCY_OPENED = "emergency_opened", _("Opened a chart in an emergency")
    EMERGENCY_REVIEWED = "emergency_reviewed", _("Reviewed an emergency access")


def acts() -> list[tuple[str, StrOrPromise]]:
    """A function, so that a new act needs no migration."""
    return [*Act.choices]


# With a constraint, each event would lock the rows that it names, and so wait for any transaction
# that holds one of them.
UNLOCKED: dict[str, Any] = {"related_name": "+", "db_index": False, "db_constraint": False}


class Event(models.Model):
    """One act: who, what, which patient, why and from where. It never holds patient text."""

    at = models.DateTimeField(default=timezone.now)
    organisation = models.ForeignKey(Organisation, models.PROTECT, **UNLOCKED)
    # No actor: the product itself, or a command on the server.
    actor = models.ForeignKey(User, models.PROTECT, null=True, **UNLOCKED)
    account = models.TextField(blank=True)  # The actor's user name. People are not sealed.
    act = models.CharField(max_length=32, choices=acts)
    patient = models.ForeignKey(Patient, models.PROTECT, null=True, **UNLOCKED)
    target_type = models.CharField(max_length=64, blank=True)  # As in "documents.version".
    target_id = models.CharField(max_length=64, blank=True)
    deployment = models.TextField(blank=True)  # The slug of the one that was called or changed.
    basis = models.TextField(blank=True)  # On which this patient was open to the actor.
    purpose = models.TextField(blank=True)
    channel = models.TextField(choices=Channel, blank=True)
    address = models.TextField(blank=True)
    detail = models.JSONField(default=dict)  # Ids, codes and counts.
    voucher = VoucherField()

    class Meta:
        default_permissions = ()
        # A page merges one short range for each act: see `portal/compliance/paging.py`.
        indexes = [
            models.Index(fields=["organisation", "act", "at", "id"], name="event_by_act"),
            models.Index(
                fields=["actor", "act", "at", "id"], include=["deployment"], name="event_by_actor"
            ),
            models.Index(
                fields=["patient", "act", "at", "id"],
                include=["actor", "deployment", "basis"],
                condition=Q(patient__isnull=False),
                name="event_by_patient",
            ),
            models.Index(
                fields=["organisation", "deployment", "act", "at", "id"],
                condition=~Q(deployment=""),
                name="event_by_deployment",
            ),
            GinIndex(
                OpClass(KeyTransform("patients", "detail"), "jsonb_path_ops"),
                condition=Q(act="patients_listed"),
                fastupdate=False,  # Or one writer in many would pay for all the others.
                name="event_by_listed",
            ),
        ]
        triggers = [
            append_only(),
            never_emptied(),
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
        triggers = [append_only(), never_emptied()]

    def __str__(self) -> str:
        return str(self.position)
