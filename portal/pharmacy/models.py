import zlib
from functools import cache, cached_property
from uuid import uuid4

import pgtrigger
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from pydantic import TypeAdapter

from governance.accounts.models import Organisation, User
from governance.audit.models import append_only
from governance.sources import Source
from governance.subjects.models import Encounter, Patient
from knowledge.drugs.review.values import Review


class State(models.TextChoices):
    WAITING = "waiting", pgettext_lazy("prescription", "Awaiting a pharmacist")
    ESCALATED = "escalated", pgettext_lazy("prescription", "Awaiting a second pharmacist")
    RETURNED = "returned", pgettext_lazy("prescription", "Returned to the prescriber")
    PASSED = "passed", pgettext_lazy("prescription", "Passed by a pharmacist")
    WITHDRAWN = "withdrawn", pgettext_lazy("prescription", "Withdrawn")
    REPLACED = "replaced", pgettext_lazy("prescription", "Replaced by a rerun")
    COMPARISON = "comparison", pgettext_lazy("prescription", "For comparison only")


QUEUED = (State.WAITING, State.ESCALATED)
ENDED = (State.PASSED, State.WITHDRAWN, State.REPLACED, State.COMPARISON)
TRANSITIONS = [
    (State.WAITING, State.ESCALATED),
    (State.RETURNED, State.WAITING),
    (State.RETURNED, State.WITHDRAWN),
    *(
        (state, end)
        for state in QUEUED
        for end in (State.PASSED, State.RETURNED, State.WITHDRAWN, State.REPLACED)
    ),
]


class Basket(models.TextChoices):
    """Which drugs are reviewed."""

    TYPED = "typed", _("Typed drugs")
    CURRENT = "current", _("Current orders")
    DISCHARGE = "discharge", _("Discharge orders")
    NEW = "new", _("New orders")  # As a link to the record system brought them.


ASKED_FOR = [Basket.TYPED, Basket.CURRENT, Basket.DISCHARGE]


class Move(models.TextChoices):
    PASS = "pass", pgettext_lazy("prescription step", "Passed")
    RETURN = "return", pgettext_lazy("prescription step", "Returned")
    ESCALATE = "escalate", pgettext_lazy("prescription step", "Escalated")
    ANSWER = "answer", pgettext_lazy("prescription step", "Answered")
    OVERRIDE = "override", pgettext_lazy("prescription step", "Overrode the findings")
    WITHDRAW = "withdraw", pgettext_lazy("prescription step", "Withdrew")
    RERUN = "rerun", pgettext_lazy("prescription step", "Reran")


DISPUTES = (Move.RETURN, Move.OVERRIDE)


@cache
def _reviews() -> TypeAdapter[Review]:
    return TypeAdapter(Review)


def packed(review: Review) -> bytes:
    """JSON under zlib. Twenty drugs fill 180 kB, which takes longer to send than to shrink."""
    return zlib.compress(_reviews().dump_json(review), 1)


STANDING = ["state", "version", "needs_attention", "awaits_prescriber", "is_signed_together"]
IS_RERUN = Q(state=State.REPLACED) | Q(rerun_of__isnull=False)  # The earlier, or the later.


class Prescription(models.Model):
    """One review of one prescription. Only its `STANDING` ever changes, and each time by a step."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    organisation = models.ForeignKey(Organisation, models.PROTECT, related_name="+", db_index=False)
    origin = models.UUIDField(db_index=True)  # The first review, which its reruns share.
    rerun_of = models.ForeignKey(
        "self", models.PROTECT, null=True, related_name="+", db_index=False
    )
    patient = models.ForeignKey(
        Patient, models.PROTECT, null=True, related_name="+", db_index=False
    )
    encounter = models.ForeignKey(
        Encounter, models.PROTECT, null=True, related_name="+", db_index=False
    )
    basket = models.CharField(max_length=12, choices=Basket)
    reference = models.TextField(blank=True)  # The hospital's own number for it.
    # Nobody asks for the review of new orders.
    asker = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", db_index=False)
    prescriber = models.ForeignKey(
        User, models.PROTECT, null=True, related_name="+", db_index=False
    )
    asked_at = models.DateTimeField()  # Of the first, so that a rerun keeps its place.
    created_at = models.DateTimeField(default=timezone.now)

    drugs = ArrayField(models.TextField())  # As typed.
    order_sources = models.JSONField()  # For each of the review's orders: its fact, or null.
    tool_version = models.TextField()
    stored = models.BinaryField()  # The review: see `packed`. Lists never read it.

    # What lists and reports need of the review: see `summaries.py`.
    weight = models.PositiveSmallIntegerField()
    cause = models.TextField()
    summary = models.JSONField()
    interrupts = models.BooleanField()
    categories = ArrayField(models.TextField())
    alerts = ArrayField(models.TextField())
    gaps = ArrayField(models.TextField())

    state = models.CharField(max_length=12, choices=State, default=State.WAITING)
    version = models.PositiveIntegerField(default=1)  # One more than its steps.
    needs_attention = models.BooleanField()  # So it cannot be signed with others.
    awaits_prescriber = models.BooleanField()
    is_signed_together = models.BooleanField(default=False)  # So that a report reads few steps.

    class Meta:
        default_permissions = ()
        verbose_name = _("prescription review")
        indexes = [
            models.Index(
                fields=["organisation", "needs_attention", "-weight", "asked_at"],
                condition=Q(state__in=QUEUED),
                name="prescriptions_queued",
            ),
            models.Index(
                fields=["prescriber"],
                condition=Q(awaits_prescriber=True),
                name="prescriptions_to_answer",
            ),
            models.Index(fields=["organisation", "asked_at"], name="prescriptions_by_time"),
            models.Index(fields=["asked_at"], condition=IS_RERUN, name="prescriptions_rerun"),
            models.Index(fields=["asker", "asked_at"], name="prescriptions_by_asker"),
            models.Index(fields=["patient", "asked_at"], name="prescriptions_by_patient"),
            models.Index(
                fields=["reference"], condition=~Q(reference=""), name="prescriptions_by_number"
            ),
        ]
        triggers = [
            pgtrigger.FSM(
                name="lifecycle",
                field="state",
                transitions=[(before.value, after.value) for before, after in TRANSITIONS],
            ),
            pgtrigger.Protect(name="kept", operation=pgtrigger.Delete),
            pgtrigger.ReadOnly(name="frozen", exclude=STANDING),
            pgtrigger.Protect(
                name="ended_for_good",
                operation=pgtrigger.Update,
                condition=pgtrigger.Q(old__state__in=[state.value for state in ENDED]),
            ),
        ]

    def __str__(self) -> str:
        return str(self.id)

    def get_absolute_url(self) -> str:
        return reverse("pharmacy:review", args=[self.id])

    @cached_property
    def review(self) -> Review:
        return _reviews().validate_json(zlib.decompress(self.stored))

    @property
    def sources(self) -> list[Source | None]:
        return [each and Source(*each) for each in self.order_sources]

    @property
    def is_queued(self) -> bool:
        return self.state in QUEUED


class Step(models.Model):
    """What somebody made of a review. Its reason may speak of the patient."""

    prescription = models.ForeignKey(
        Prescription, models.PROTECT, related_name="steps", db_index=False
    )
    version = models.PositiveIntegerField()  # Of the prescription, as the person saw it.
    move = models.CharField(max_length=12, choices=Move)
    # Nobody, where the orders changed in the record system.
    by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", db_index=False)
    at = models.DateTimeField(default=timezone.now)
    reason = models.TextField(blank=True)
    # The categories that a return names, or the alerts that an override sets aside.
    about = ArrayField(models.TextField(), default=list)
    together = models.PositiveSmallIntegerField(default=1)  # How many were signed at once.

    class Meta:
        default_permissions = ()
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["prescription", "version"], name="decided_once")
        ]
        indexes = [
            models.Index(fields=["at"], condition=Q(move__in=DISPUTES), name="steps_of_disputes")
        ]
        triggers = [append_only()]

    def __str__(self) -> str:
        return f"{self.prescription_id} {self.move}"


class Followed(models.Model):
    """An order that a link has brought, and the prescription that it is in. See `intake/`."""

    fact_id = models.UUIDField()
    patient = models.ForeignKey(Patient, models.PROTECT, related_name="+")
    origin = models.UUIDField(null=True, db_index=True)
    line = models.TextField(blank=True)  # As it last read. Empty if it did not stand.
    known_version = models.PositiveIntegerField(null=True)  # Of an order older than the link.
    arrived_at = models.DateTimeField(null=True)  # Of a change that has not been looked at.

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["fact_id", "patient"], name="followed_once")]
        indexes = [
            models.Index(
                fields=["arrived_at"], condition=Q(arrived_at__isnull=False), name="orders_arrived"
            )
        ]

    def __str__(self) -> str:
        return str(self.fact_id)
