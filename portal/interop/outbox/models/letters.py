from django.contrib.postgres.functions import RandomUUID
from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Now
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from portal.interop.models import Line


class Kind(models.TextChoices):
    SIGNED = "signed", _("Signed document")
    FOR_SIGNING = "for-signing", _("Document for signing")
    DECISION = "decision", _("Pharmacist's decision")
    RUN = "run.finished", _("Finished run")
    REMINDER = "reminder.created", _("New reminder")
    TASK = "task.created", _("New task")


class State(models.TextChoices):
    WAITING = "waiting", pgettext_lazy("outbox", "Waiting to be sent")
    REFUSED = "refused", pgettext_lazy("outbox", "Refused")
    ARRIVED = "arrived", pgettext_lazy("outbox", "Arrived")
    DISCARDED = "discarded", pgettext_lazy("outbox", "Discarded")


DOCUMENTS = (Kind.SIGNED, Kind.FOR_SIGNING)
ANNOUNCEMENTS = (Kind.RUN, Kind.REMINDER, Kind.TASK)
UNSENT = Q(state__in=[State.WAITING, State.REFUSED])


class Letters(models.QuerySet["Letter"]):
    def unsent(self) -> "Letters":
        return self.filter(UNSENT)

    def due(self) -> "Letters":
        """One that waits or was refused holds back the later ones of its thread, and no others."""
        earlier = Letter.objects.unsent().filter(
            line=OuterRef("line"), thread=OuterRef("thread"), id__lt=OuterRef("id")
        )
        return self.filter(~Exists(earlier), state=State.WAITING, due_at__lte=Now())


class Letter(models.Model):
    """One thing to tell one system. It holds no patient text."""

    line = models.ForeignKey(
        Line, models.PROTECT, related_name="letters", db_index=False, verbose_name=_("recipient")
    )
    # What its recipient knows it by. Not made of the numbers, which a restore would use again.
    key = models.UUIDField(_("identifier"), unique=True, db_default=RandomUUID())
    kind = models.CharField(_("kind"), max_length=16, choices=Kind)
    thread = models.UUIDField()  # A document, a prescription's first review, a run or an item.
    number = models.PositiveBigIntegerField()  # Of the version or the item's step; a step's id.
    posted_at = models.DateTimeField(_("created"), db_default=Now())

    state = models.CharField(_("state"), max_length=10, choices=State, db_default=State.WAITING)
    attempts = models.PositiveIntegerField(_("attempts"), db_default=0)
    due_at = models.DateTimeField(db_default=Now())
    why = models.TextField(_("cause"), blank=True, db_default="")
    arrived_at = models.DateTimeField(pgettext_lazy("outbox", "arrived"), null=True)
    location = models.TextField(_("stored there as"), blank=True, db_default="")

    objects = Letters.as_manager()

    class Meta:
        default_permissions = ()
        ordering = ["-id"]
        verbose_name = _("outgoing message")
        verbose_name_plural = _("outgoing messages")
        constraints = [
            models.UniqueConstraint(fields=["thread", "number", "kind", "line"], name="posted_once")
        ]
        indexes = [
            models.Index(fields=["line", "state", "due_at"], condition=UNSENT, name="unsent"),
            models.Index(
                fields=["arrived_at"], condition=Q(kind__in=ANNOUNCEMENTS), name="announced"
            ),
        ]

    def __str__(self) -> str:
        return str(self.key)

    def earlier(self) -> Letters:
        """Those of its thread that may have reached the same system, newest first."""
        return Letter.objects.filter(line=self.line_id, thread=self.thread, id__lt=self.id)
