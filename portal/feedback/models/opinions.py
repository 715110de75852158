"""What doctors say of a draft, which is one assistant's part of a run."""

from uuid import uuid4

from django.db import models
from django.utils.translation import gettext_lazy as _

from agents.catalog.models import Skill
from agents.runs.models import Run, Sentence
from governance.accounts.models import User


class Reason(models.TextChoices):
    WRONG = "wrong", _("Factually wrong")
    MISSING = "missing", _("Leaves something out")
    UNSAFE = "unsafe", _("Could harm the patient")
    NEEDLESS = "needless", _("Irrelevant or repeated")
    WORDING = "wording", _("Badly worded")
    OTHER = "other", _("Another reason")


class Rating(models.Model):
    class Value(models.TextChoices):
        HELPFUL = "helpful", _("Helpful")
        PARTLY = "partly", _("Partly helpful")
        UNHELPFUL = "unhelpful", _("Not helpful")

    run = models.ForeignKey(Run, models.PROTECT, related_name="+", db_index=False)
    skill = models.ForeignKey(Skill, models.PROTECT, related_name="+", db_index=False)
    by = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    value = models.CharField(max_length=12, choices=Value)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["run", "skill", "by"], name="rated_once")]

    def __str__(self) -> str:
        return self.value


class Objection(models.Model):
    """To a sentence or a paragraph, a disagreement. To the whole draft, a veto."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    run = models.ForeignKey(Run, models.PROTECT, related_name="+", db_index=False)
    skill = models.ForeignKey(Skill, models.PROTECT, related_name="+", db_index=False)
    field = models.CharField(max_length=64, blank=True)
    sentence = models.ForeignKey(
        Sentence, models.PROTECT, null=True, related_name="+", db_index=False
    )
    by = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    reason = models.CharField(max_length=12, choices=Reason)
    comment = models.TextField(blank=True)  # Patient text.
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        default_permissions = ()
        ordering = ["at"]
        constraints = [
            models.UniqueConstraint(
                fields=["run", "skill", "field", "sentence", "by"],
                nulls_distinct=False,
                name="objected_once",
            )
        ]

    def __str__(self) -> str:
        return str(self.id)

    @property
    def is_veto(self) -> bool:
        return not self.field

    @property
    def paragraph(self) -> str:
        titles = {field.name: field.title for field in self.skill.assistant.fields}
        return titles[self.field][self.run.language]
