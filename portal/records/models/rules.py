import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import Any

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from governance.accounts.languages import active_language
from governance.accounts.models import Department
from governance.approval.models import Approvable, State
from knowledge.facts import Text
from knowledge.records.contents import key_of
from knowledge.records.rules import Case, Limit, Need, Rule, Section
from knowledge.records.shipped import shipped_rules, shipped_section
from portal.records import wording

# A prompt says what to record. One that reads as a finding would end up copied into the note.
_NORMAL = re.compile(
    r"未见(明显)?异常|无(明显)?异常|无殊|正常|否认|未[闻触]及|呼吸音清|律齐|无压痛"
    r"|\b(normal|unremarkable|denies|wnl|nad|non-?tender|clear to auscultation|no abnormalit)",
    re.IGNORECASE,
)
_ASKS = re.compile(r"是否|有无|[?？]|不[要得能]|勿|\b(whether|if|not|never)\b", re.IGNORECASE)
_GRAVER = ((Case.URGENT, Case.USUAL), (Case.SERIOUS, Case.USUAL), (Case.CRITICAL, Case.SERIOUS))
_RECURRING = ("progress", "stage_summary")


class RecordRule(Approvable):
    """The hospital's rule for one kind of document, or a department's template of its sections."""

    category = models.CharField(_("kind of document"), max_length=30)
    department = models.ForeignKey(
        Department, models.PROTECT, null=True, related_name="+", verbose_name=_("department")
    )
    basis = models.CharField(
        _("regulation"),
        max_length=300,
        help_text=_("The regulation, or the hospital's own document."),
    )
    limits = models.JSONField(_("time limits"), default=dict, blank=True)  # Case: [amount, unit].
    chinese_only = models.BooleanField(_("not owed in charts written in English"), default=False)
    sections = models.JSONField(_("sections"), default=list, blank=True)
    shipped_digest = models.CharField(max_length=64, blank=True, editable=False)
    department_id: int | None

    class Meta(Approvable.Meta):
        verbose_name = _("rule or template for a document")
        verbose_name_plural = _("rules and templates for documents")

    @staticmethod
    def columns(rule: Rule) -> dict[str, Any]:
        return {
            "category": rule.category,
            "basis": rule.basis,
            "limits": {case.value: [limit.amount, limit.unit] for case, limit in rule.limits},
            "chinese_only": rule.chinese_only,
            "sections": [_stored(section) for section in rule.sections],
        }

    @cached_property
    def rule(self) -> Rule:
        return replace(
            shipped_rules()[self.category],
            basis=self.basis,
            limits=tuple((case, Limit(*self.limits[case])) for case in Case if case in self.limits),
            chinese_only=self.chinese_only,
            sections=tuple(_section(self.category, stored) for stored in self.sections),
        )

    def blockers(self) -> list[str]:
        self.__dict__.pop("rule", None)  # A form may have changed it.
        sections, language = self.rule.sections, active_language()
        titles = Counter(key for s in sections for key in {key_of(s.title.zh), key_of(s.title.en)})
        found = [
            gettext("Two sections are called “%s”.") % section.called(language)
            for section in sections
            if titles[key_of(section.called(language))] > 1
        ]
        found += [
            gettext("The prompt of “%s” reads as a normal finding. Say only what to record.")
            % section.called(language)
            for section in sections
            if any(_states_a_finding(prompt) for prompt in (section.prompt.zh, section.prompt.en))
        ]
        return list(dict.fromkeys([*found, *self._waived(), *_senseless(self.rule)]))

    def _waived(self) -> list[str]:
        if self.department_id is None:
            return []
        hospitals = RecordRule.objects.filter(
            organisation=self.organisation_id, slug=self.category, state=State.APPROVED
        ).first()
        own = {section.name: section for section in self.rule.sections}
        above = hospitals.rule if hospitals else shipped_rules()[self.category]
        return [
            gettext("The whole hospital requires “%s”, so a template must require it too.")
            % section.called(active_language())
            for section in above.under(self.rule.sections).sections
            if section.name not in own or own[section.name].need is not section.need
        ]


def _senseless(rule: Rule) -> Iterator[str]:
    labels = wording.LIMITS.get(rule.category, {})
    for graver, milder in (pair for pair in _GRAVER if labels.keys() >= {*pair}):
        if _longest(rule.limit(graver)) > _longest(rule.limit(milder)):
            both = {"graver": labels[graver], "milder": labels[milder]}
            yield gettext("“%(graver)s” cannot allow more time than “%(milder)s”.") % both
    if rule.category in _RECURRING and not all(limit.amount for _case, limit in rule.limits):
        yield gettext("A note that recurs needs a limit above 0. For no limit, leave it empty.")


def _longest(limit: Limit | None) -> timedelta:
    """Days end at midnight, so they last longest from one."""
    midnight = datetime(2000, 1, 1, tzinfo=UTC)
    return limit.after(midnight) - midnight if limit else timedelta.max


def _states_a_finding(prompt: str) -> bool:
    clauses = re.split(r"[。；;\n]|\. ", prompt)
    return any(_NORMAL.search(clause) and not _ASKS.search(clause) for clause in clauses)


def _stored(section: Section) -> dict[str, Any]:
    return {
        "name": section.name,
        "title_zh": section.title.zh,
        "title_en": section.title.en,
        "need": section.need.value,
        "chinese_only": section.chinese_only,
        "prompt_zh": section.prompt.zh,
        "prompt_en": section.prompt.en,
        "headings": [],
    }


def _section(category: str, stored: dict[str, Any]) -> Section:
    """A shipped section is still found under its usual headings, whatever it is called here."""
    title = Text(stored["title_zh"], stored["title_en"])
    usual = shipped_section(category, stored["name"]) or Section(name=stored["name"], title=title)
    return replace(
        usual,
        title=title,
        need=Need(stored["need"]),
        chinese_only=stored["chinese_only"],
        prompt=Text(stored["prompt_zh"], stored["prompt_en"]),
        headings=tuple(dict.fromkeys((*stored["headings"], *usual.names))),
    )
