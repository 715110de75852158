from collections.abc import Iterator
from functools import cached_property
from typing import Any

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from pydantic import TypeAdapter, ValidationError

from agents.catalog.faults import faults_of, stands_alone
from agents.catalog.limits import cautions_about
from agents.catalog.words import Tools
from agents.teams.definition import Assistant
from agents.tools.registry import tools_of
from governance.approval.models import Approvable, State
from governance.approval.queries import approved
from governance.gateway.purposes import LIBRARY
from knowledge.facts import Text

ASSISTANT = TypeAdapter(Assistant)


class Skill(Approvable):
    """One version of an assistant: its instructions, data scope, functions and output fields."""

    instructions_zh = models.TextField(_("instructions in Chinese"))
    instructions_en = models.TextField(_("instructions in English"))
    definition = models.JSONField(_("scope and output fields"))
    shipped_digest = models.CharField(max_length=64, blank=True, editable=False)

    class Meta(Approvable.Meta):
        verbose_name = _("skill version")
        verbose_name_plural = _("skill versions")

    @cached_property
    def assistant(self) -> Assistant:
        instructions = {"zh": self.instructions_zh, "en": self.instructions_en}
        definition = self.definition if isinstance(self.definition, dict) else {}
        return ASSISTANT.validate_python(
            definition | {"slug": self.slug, "instructions": instructions}, extra="forbid"
        )

    @property
    def categories(self) -> set[str]:
        """Of the notes that it can draft. They decide who may run it."""
        return {each.files_as for each in self.assistant.variants} or {self.assistant.files_as}

    @staticmethod
    def columns(assistant: Assistant) -> dict[str, Any]:
        definition = ASSISTANT.dump_python(assistant, mode="json", exclude={"slug", "instructions"})
        return {
            "instructions_zh": assistant.instructions.zh,
            "instructions_en": assistant.instructions.en,
            "definition": definition,
        }

    @property
    def title(self) -> Text:
        try:
            title = self.assistant.title
        except ValidationError:
            title = Text("", "")
        return Text(title.zh or self.slug, title.en or self.slug)  # A draft may be half written.

    def blockers(self) -> list[str]:
        return [*name_is_taken(self), *self.faults(tools_of(self.organisation_id))]

    def faults(self, tools: Tools) -> list[str]:
        """What is wrong with its content, given the tools that its hospital has."""
        try:
            assistant = self.assistant
        except ValidationError as invalid:
            return [f"{'.'.join(map(str, e['loc']))}: {e['msg']}." for e in invalid.errors()]
        return faults_of(assistant, tools)

    def cautions(self) -> dict[str, str]:
        try:
            return cautions_about(self.assistant.settings)
        except ValidationError:
            return {}


class Team(Approvable):
    """One version of a team: stages that run in order, each a list of assistants' slugs."""

    title_zh = models.CharField(_("name in Chinese"), max_length=100)
    title_en = models.CharField(_("name in English"), max_length=100)
    stages = models.JSONField(_("stages"))
    lead = models.CharField(_("lead"), max_length=50, blank=True)  # Empty: see `leader`.
    optional = models.JSONField(_("optional members"), default=list, blank=True)
    shipped_digest = models.CharField(max_length=64, blank=True, editable=False)

    class Meta(Approvable.Meta):
        verbose_name = _("team version")
        verbose_name_plural = _("team versions")

    @property
    def title(self) -> Text:
        return Text(self.title_zh, self.title_en)

    @property
    def members(self) -> list[str]:
        return [slug for stage in self.stages for slug in stage]

    @property
    def leader(self) -> str:
        return self.lead or self.stages[-1][0]

    def missing(self) -> list[str]:
        """The members that have no version in force."""
        known = set(approved(Skill, self.organisation_id).values_list("slug", flat=True))
        return [slug for slug in self.members if slug not in known]

    def blockers(self) -> list[str]:
        message = gettext("No approved assistant is named “%s”. Have it approved first.")
        return self.faults() or [message % slug for slug in self.missing()]

    def faults(self) -> list[str]:
        """What is wrong with it, whatever becomes of its members' approval."""
        try:
            TypeAdapter(list[list[str]]).validate_python([*self.stages, self.optional])
        except (ValidationError, TypeError):
            return [gettext("Write the stages as a list of lists of assistants' short names.")]
        if not self.stages or not all(self.stages):
            return [gettext("Give the team a stage, and each stage at least one assistant.")]
        return [*name_is_taken(self), *self._of_members()]

    def _of_members(self) -> Iterator[str]:
        members = self.members
        for slug in dict.fromkeys(slug for slug in members if members.count(slug) > 1):
            yield gettext("“%s” is in the team twice. Remove one.") % slug
        for skill in approved(Skill, self.organisation_id).filter(slug__in=self.stages[0]):
            if skill.assistant.in_team or not stands_alone(skill.assistant):
                message = gettext("“%s” only judges what others wrote. Put it in a later stage.")
                yield message % skill.slug
        if self.leader not in members:
            yield gettext("The lead, “%s”, is in no stage. Add it, or choose another.") % self.lead
        for slug in self.optional:
            if slug not in members:
                yield gettext("“%s” is optional, but in no stage. Add it, or remove it.") % slug
            elif slug == self.leader:
                yield gettext("“%s” leads the team, so it cannot be optional.") % slug


def name_is_taken(item: Approvable) -> list[str]:
    """A data policy names work by its slug, so a second use would leave the hospital under it."""
    other = Team if isinstance(item, Skill) else Skill
    theirs = other.objects.filter(organisation=item.organisation_id, slug=item.slug)
    if item.slug == LIBRARY or theirs.exclude(state__in=[State.DRAFT, State.REJECTED]).exists():
        message = gettext("The short name “%s” names other work. Choose another.")
        return [message % item.slug]
    return []
