from uuid import uuid4

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from governance.accounts.languages import CHOICES
from governance.accounts.models import Organisation, User
from governance.audit.models import append_only
from governance.subjects.models import Patient
from portal.interop.launch.models import FhirNames, is_taken
from portal.interop.models import Link
from portal.worklist.models import Item


class Hook(models.TextChoices):
    PATIENT_VIEW = "patient-view", _("On opening a patient")
    ORDER_SELECT = "order-select", _("On choosing an order")
    ORDER_SIGN = "order-sign", _("On signing orders")


class Caller(Link, FhirNames):
    """A record system that may call the services. We never call its address."""

    token_issuer = models.CharField(
        _("issuer of its tokens"), max_length=200, help_text=_("The iss of each JWT, exactly.")
    )
    tenant = models.CharField(
        _("tenant"),
        max_length=200,
        blank=True,
        help_text=_("Where one issuer serves several hospitals, the tenant claim of this one."),
    )
    public_keys = models.TextField(_("public keys"), help_text=_("A JWK Set, or one key as PEM."))
    language = models.CharField(_("language"), max_length=2, choices=CHOICES, default="zh")

    class Meta(Link.Meta):
        verbose_name = _("CDS Hooks client")
        verbose_name_plural = _("CDS Hooks clients")

    def blockers(self) -> list[str]:
        fault = gettext("Another link in force has this issuer and tenant.")
        return [fault] if is_taken(self, "token_issuer", "tenant") else []

    def cautions(self) -> dict[str, str]:
        caution = gettext(
            "This record system says who is asking, and is then told of the medicines, findings "
            "and worklist items of that person's patients."
        )
        return {"vouches": caution}


class Card(models.Model):
    """A finding or a worklist item that somebody was shown, which feedback may name."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    organisation = models.ForeignKey(Organisation, models.PROTECT, related_name="+", db_index=False)
    caller = models.SlugField(db_index=False)  # All its versions share that.
    hook = models.CharField(max_length=12, choices=Hook)
    shown_at = models.DateTimeField(default=timezone.now)
    person = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", db_index=False)
    # Also where the chart was closed to the person: it decides who may read the feedback.
    patient = models.ForeignKey(Patient, models.PROTECT, null=True, related_name="+")
    item = models.ForeignKey(Item, models.PROTECT, null=True, related_name="+", db_index=False)
    alert = models.TextField(blank=True)  # Of a finding, as the pharmacy's report counts them,
    rule = models.JSONField(null=True)  # and that in each language, with nobody's typing.
    summary = models.TextField()
    indicator = models.CharField(max_length=8)

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["organisation", "shown_at"], name="cards_by_time")]
        triggers = [append_only()]

    def __str__(self) -> str:
        return str(self.id)


class Outcome(models.TextChoices):
    ACCEPTED = "accepted", pgettext_lazy("card", "Removed the order")
    OVERRIDDEN = "overridden", pgettext_lazy("card", "Overridden")


class Reason(models.TextChoices):
    BENEFIT = "benefit", _("The benefit outweighs the risk")
    MONITORED = "monitored", _("It is known, and is being monitored")
    TOLERATED = "tolerated", _("The patient has tolerated it before")
    HANDLED = "handled", _("It has been dealt with")
    WRONG = "wrong", _("The alert is wrong for this patient")


class Feedback(models.Model):
    """What was done with a card. Its reason and comment may speak of the patient."""

    card = models.ForeignKey(Card, models.PROTECT, related_name="feedback", db_index=False)
    outcome = models.CharField(max_length=10, choices=Outcome)
    at = models.DateTimeField()  # By the record system's clock.
    reason = models.TextField(blank=True)  # A `Reason`, or the record system's words for its own.
    comment = models.TextField(blank=True)
    digest = models.UUIDField()  # Of the outcome, the reason and the comment.

    class Meta:
        default_permissions = ()
        ordering = ["-at", "-id"]
        constraints = [models.UniqueConstraint(fields=["card", "digest"], name="fed_back_once")]
        triggers = [append_only()]

    def __str__(self) -> str:
        return f"{self.card_id} {self.outcome}"

    @property
    def reason_in_words(self) -> str:
        return str(dict(Reason.choices).get(self.reason, self.reason))
