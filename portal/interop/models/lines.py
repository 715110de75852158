"""What changes while a link works. Its approved versions never do."""

from datetime import timedelta
from uuid import uuid4

import pgtrigger
from django.db import models, transaction
from django.db.models import F, Q
from django.db.models.functions import Now
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from governance.accounts.models import Organisation, User
from knowledge.text.storing import storable

LINK = pgettext_lazy("to another system", "link")
HEARD_WITHIN = timedelta(seconds=5)  # A busy link need not lock its row for each message.


class Line(models.Model):
    """The health and the progress of a link, through all its versions."""

    organisation = models.ForeignKey(Organisation, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=100)  # The link's model, as in "interop_hl7.sender".
    slug = models.SlugField(db_index=False)
    heard_at = models.DateTimeField(null=True)
    fault = models.TextField(blank=True)  # No patient text: information staff read it.
    failures = models.PositiveIntegerField(default=0)  # Since it last worked.

    place = models.JSONField(default=dict)  # How far a polled link has read,
    source = models.TextField(blank=True)  # and in what.
    due_at = models.DateTimeField(db_default=Now())
    turn = models.PositiveBigIntegerField(default=0)  # Only the latest may move the place.
    held_until = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["organisation", "kind", "slug"], name="one_line")
        ]

    def __str__(self) -> str:
        return self.slug

    @classmethod
    def free(cls) -> models.QuerySet["Line"]:
        """Those that are due, and that no worker holds."""
        return cls.objects.filter(Q(held_until=None) | Q(held_until__lt=Now()), due_at__lte=Now())

    @classmethod
    @transaction.atomic
    def claim(cls, line_id: int, lease: timedelta) -> "Line | None":
        """With a turn that is nobody else's, since its row stays locked until that is read."""
        held = {"turn": F("turn") + 1, "held_until": Now() + lease, "due_at": Now()}
        return cls.objects.get(id=line_id) if cls.free().filter(id=line_id).update(**held) else None

    def heard(self) -> None:
        is_news = Q(heard_at=None) | Q(heard_at__lt=Now() - HEARD_WITHIN) | Q(failures__gt=0)
        Line.objects.filter(is_news, id=self.id).update(heard_at=Now(), fault="", failures=0)

    def failed(self, why: object) -> None:
        fault = storable(str(why))[:1000]
        Line.objects.filter(id=self.id).update(fault=fault, failures=F("failures") + 1)


class Parked(models.Model):
    """A message, resource or row that could not be used. It and its cause are patient data."""

    class State(models.TextChoices):
        WAITING = "waiting", pgettext_lazy("a message", "Waiting")
        SETTLED = "settled", _("Gone through")
        DISCARDED = "discarded", _("Discarded")

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    line = models.ForeignKey(Line, models.PROTECT, related_name="parked", verbose_name=LINK)
    key = models.CharField(max_length=64)  # A hash of what its link knows it by.
    label = models.CharField(_("message"), max_length=200)
    body = models.TextField()  # As it came.
    mended = models.TextField(blank=True)  # As someone corrected it.
    why = models.TextField()
    state = models.CharField(_("state"), max_length=10, choices=State, default=State.WAITING)
    arrived_at = models.DateTimeField(_("arrived"), auto_now_add=True)
    retry_at = models.DateTimeField(null=True)  # Of one that came before its patient.
    decided_by = models.ForeignKey(
        User, models.PROTECT, null=True, related_name="+", verbose_name=_("dealt with by")
    )

    class Meta:
        default_permissions = ()
        ordering = ["-arrived_at"]
        verbose_name = _("waiting message")
        verbose_name_plural = _("waiting messages")
        constraints = [
            models.UniqueConstraint(
                fields=["line", "key"], condition=Q(state="waiting"), name="parked_once"
            )
        ]
        indexes = [
            models.Index(fields=["state", "-arrived_at"], name="parked_by_state"),
            models.Index(
                fields=["retry_at"], condition=Q(retry_at__isnull=False), name="parked_early"
            ),
            models.Index(
                fields=["key"], condition=Q(decided_by__isnull=False), name="parked_decided"
            ),
        ]
        triggers = [pgtrigger.Protect(name="kept", operation=pgtrigger.Delete)]

    def __str__(self) -> str:
        return self.label or str(self.id)
