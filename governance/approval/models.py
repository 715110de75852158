from typing import ClassVar
from uuid import UUID, uuid4

import pgtrigger
from django.db import models
from django.utils.translation import gettext_lazy as _
from simple_history.models import HistoricalRecords

from governance.access.rights import Right
from governance.accounts.models import Organisation, User


class State(models.TextChoices):
    DRAFT = "draft", _("Draft")
    IN_REVIEW = "in_review", _("In review")
    APPROVED = "approved", _("Approved")
    REJECTED = "rejected", _("Rejected")
    RETIRED = "retired", _("Retired")


TRANSITIONS = [
    (State.DRAFT, State.IN_REVIEW),
    (State.IN_REVIEW, State.APPROVED),
    (State.IN_REVIEW, State.REJECTED),
    (State.APPROVED, State.RETIRED),
]

# What a reviewer reads must be what they approve, so content is frozen on leaving the draft.
FREEZE = """
    IF OLD.state <> 'draft' AND to_jsonb(NEW) - decision <> to_jsonb(OLD) - decision THEN
        RAISE EXCEPTION 'Only a draft can be changed: make a new version';
    END IF;
    RETURN NEW;
"""
DECISION = "ARRAY['state'] || CASE WHEN OLD.state = 'in_review' THEN ARRAY['approver_id', 'decided_at', 'comment'] END"  # noqa: E501


class Approvable(models.Model):
    """One numbered version of something. At most one version of each slug is approved."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    organisation = models.ForeignKey(Organisation, models.PROTECT, related_name="+", editable=False)
    slug = models.SlugField(_("short name"))
    number = models.PositiveIntegerField(_("version"), editable=False)
    state = models.CharField(
        _("state"), max_length=12, choices=State, default=State.DRAFT, editable=False
    )
    # No author: it came with the product, or from a command on the server.
    author = models.ForeignKey(
        User, models.PROTECT, null=True, related_name="+", editable=False, verbose_name=_("author")
    )
    approver = models.ForeignKey(
        User,
        models.PROTECT,
        null=True,
        related_name="+",
        editable=False,
        verbose_name=_("reviewed by"),
    )
    comment = models.TextField(_("reviewer's comment"), blank=True, editable=False)
    created_at = models.DateTimeField(_("created"), auto_now_add=True)
    decided_at = models.DateTimeField(_("reviewed"), null=True, editable=False)
    organisation_id: UUID
    author_id: int | None
    history = HistoricalRecords(inherit=True)
    right_to_write: ClassVar[Right] = Right.MANAGE

    class Meta:
        abstract = True
        ordering = ["slug", "-number"]
        constraints = [
            models.UniqueConstraint(
                fields=["organisation", "slug", "number"], name="%(class)s_numbered_once"
            ),
            models.UniqueConstraint(
                fields=["organisation", "slug"],
                condition=models.Q(state=State.APPROVED),
                name="%(class)s_one_approved",
            ),
            models.CheckConstraint(
                condition=~models.Q(approver=models.F("author")) | ~models.Q(state=State.APPROVED),
                name="%(class)s_approver_not_author",
            ),
        ]
        triggers = [
            pgtrigger.FSM(
                name="lifecycle",
                field="state",
                transitions=[(before.value, after.value) for before, after in TRANSITIONS],
            ),
            pgtrigger.Trigger(
                name="frozen",
                when=pgtrigger.Before,
                operation=pgtrigger.Update,
                declare=[("decision", f"TEXT[] := {DECISION}")],
                func=FREEZE,
            ),
            pgtrigger.Protect(
                name="kept", operation=pgtrigger.Delete, condition=~pgtrigger.Q(old__state="draft")
            ),
        ]

    def __str__(self) -> str:
        return f"{self.slug} v{self.number}"

    @property
    def is_undecided(self) -> bool:
        return self.state in (State.DRAFT, State.IN_REVIEW)

    @property
    def is_shipped(self) -> bool:
        return self.author_id is None

    @property
    def written_by(self) -> str:
        if self.is_shipped:
            return str(_("Came with the product"))
        return str(self.author or _("Imported on the server"))

    def blockers(self) -> list[str]:
        """Why this version cannot be approved as it stands."""
        return []

    def cautions(self) -> dict[str, str]:
        """What its reviewer must confirm, by name. Such a version is never approved in bulk."""
        return {}

    def keys_used(self) -> dict[str, list[str]]:
        """Each API key that it names, and the addresses that get it or what it proves."""
        return {}

    def take_effect(self, by: User) -> None:
        """What else its approval changes, in the same transaction."""
