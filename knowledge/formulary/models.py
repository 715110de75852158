from functools import lru_cache
from hashlib import md5
from typing import Any
from uuid import UUID

import pgtrigger
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from governance.access.rights import Right
from governance.accounts.languages import active_language
from governance.approval.models import Approvable, State
from governance.approval.queries import approved
from knowledge.drugs import rules
from knowledge.drugs.rules import Check, Condition, Reference, Severity
from knowledge.facts import Text
from knowledge.formulary import differences, phrasing, words
from knowledge.formulary.contents import Contents
from knowledge.library.models import Passage

POLICY = "policy"  # A hospital has one.
DEFAULTS = rules.Policy(id="")


def _names(label: Any) -> Any:
    return ArrayField(models.TextField(), default=list, blank=True, verbose_name=label)


class Packed(models.Model):
    """Contents, kept apart so that a version's row, and its history, stay small."""

    digest = models.CharField(primary_key=True, max_length=64)
    packed = models.BinaryField()

    class Meta:
        default_permissions = ()
        triggers = [pgtrigger.Protect(name="kept", operation=pgtrigger.Update | pgtrigger.Delete)]

    def __str__(self) -> str:
        return self.digest


@lru_cache(maxsize=8)
def contents_of(digest: str) -> Contents:
    return Contents.unpack(Packed.objects.get(digest=digest).packed)


class DrugKnowledge(Approvable):
    right_to_write = Right.FORMULARY
    shipped_digest = models.CharField(max_length=64, blank=True, editable=False)

    class Meta(Approvable.Meta):
        abstract = True

    @property
    def is_shipped(self) -> bool:
        return bool(self.shipped_digest)

    @property
    def key(self) -> str:
        """What a review cites it by, in all its versions."""
        named = f"{self.organisation_id}{self.slug}".encode()
        return str(UUID(md5(named, usedforsecurity=False).hexdigest()))


class DrugSource(DrugKnowledge):
    """A table or a set of rules, approved whole. A draft is the preview of an import."""

    title_zh = models.CharField(_("title in Chinese"), max_length=200)
    title_en = models.CharField(_("title in English"), max_length=200)
    kind = models.CharField(pgettext_lazy("drug source", "kind"), max_length=12)
    edition = models.CharField(pgettext_lazy("drug source", "edition"), max_length=50, blank=True)
    published = models.DateField(pgettext_lazy("drug source", "published"), null=True, blank=True)
    valid_until = models.DateField(pgettext_lazy("drug source", "valid until"), null=True)
    covers = _names(pgettext_lazy("drug source", "covers"))  # Checks, for the drugs that it names.
    packed = models.ForeignKey(
        Packed, models.PROTECT, related_name="+", verbose_name=pgettext_lazy("drug source", "holds")
    )
    left_out = _names(_("rows that were not imported"))
    remarks = _names(_("remarks on the files"))
    packed_id: str

    class Meta(DrugKnowledge.Meta):
        verbose_name = _("source of drug rules")
        verbose_name_plural = _("sources of drug rules")

    def __str__(self) -> str:
        return f"{self.title[active_language()]} v{self.number}"

    @property
    def title(self) -> Text:
        return Text(self.title_zh, self.title_en)

    @property
    def contents(self) -> Contents:
        return contents_of(self.packed_id)

    def cautions(self) -> dict[str, str]:
        """A rule that is lost finds nothing, and nobody would notice."""
        found = {}
        if self.left_out:
            found["left_out"] = gettext("It lacks the rows that could not be imported.")
        live = approved(DrugSource, self.organisation_id).filter(slug=self.slug).first()
        is_other = live and live.packed_id != self.packed_id and not self.is_shipped
        if live and is_other and (lost := differences.count_lost(live.contents, self.contents)):
            message = gettext("It drops %(count)d of the entries in %(live)s.")
            found["drops"] = message % {"count": lost, "live": live}
        return found


class DrugRule(DrugKnowledge):
    """One rule that a pharmacist has written."""

    kind = models.CharField(pgettext_lazy("drug rule", "check"), max_length=20)
    drugs = _names(pgettext_lazy("drug rule", "drugs or classes"))
    routes = _names(pgettext_lazy("drug rule", "by these routes"))
    others = _names(pgettext_lazy("drug rule", "given with"))
    excluding = _names(pgettext_lazy("drug rule", "except for"))
    when = _names(pgettext_lazy("drug rule", "only when"))
    severity = models.CharField(pgettext_lazy("drug rule", "severity"), max_length=20)
    is_exception = models.BooleanField(_("this is an exception"), default=False)
    text_zh = models.TextField(_("harm and advice, in Chinese"), max_length=1000, blank=True)
    text_en = models.TextField(_("harm and advice, in English"), max_length=1000, blank=True)
    population = models.CharField(_("for whom it holds"), max_length=300)
    limits = models.CharField(_("what it does not cover"), max_length=300)
    reference = models.CharField(pgettext_lazy("drug rule", "source"), max_length=400)
    passage = models.ForeignKey(
        Passage, models.PROTECT, null=True, blank=True, related_name="+", verbose_name=_("passage")
    )
    passage_id: UUID | None

    class Meta(DrugKnowledge.Meta):
        verbose_name = _("drug rule")
        verbose_name_plural = _("drug rules")

    def __str__(self) -> str:
        sides = " + ".join(", ".join(side[:3]) for side in (self.drugs, self.others) if side)
        return f"{sides}: {words.CHECKS.label(Check(self.kind))} v{self.number}"

    @property
    def rule(self) -> rules.Rule:
        """With names where a review needs ids."""
        cited = [phrasing.reference_in(self.reference)]
        if passage := self.passage:
            cited.append(Reference("passage", passage.document.title, passage=passage.source))
        return rules.Rule(
            id=self.key,
            version=self.number,
            check=Check(self.kind),
            severity=Severity(self.severity),
            text=Text(self.text_zh or self.text_en, self.text_en or self.text_zh),
            drugs=tuple(self.drugs),
            others=tuple(self.others),
            excluding=tuple(self.excluding),
            routes=tuple(self.routes) or phrasing.usual_routes(Check(self.kind)),
            when=tuple(map(Condition.read, self.when)),
            is_exception=self.is_exception,
            references=tuple(cited),
            population=Text(self.population, self.population),
            limits=Text(self.limits, self.limits),
        )

    def blockers(self) -> list[str]:
        unsaid = gettext("Say what the harm is and what to do, in at least one language.")
        return [*phrasing.faults_of(self.rule), *[unsaid] * (not self.text_zh + self.text_en)]


class DrugPolicy(DrugKnowledge):
    """For which drugs the hospital's rules are complete, and what a review must know."""

    edition = models.CharField(_("document number"), max_length=50)
    valid_until = models.DateField(pgettext_lazy("drug source", "valid until"), null=True)
    # One exact version: a later formulary may add drugs for which nobody has written rules.
    formulary = models.ForeignKey(
        DrugSource,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("our rules are complete for this formulary"),
    )
    formulary_id: UUID | None
    drugs = _names(_("and for these drugs or classes"))
    is_whole_formulary = models.BooleanField(_("any other drug is a finding"), default=False)
    needs = models.JSONField(_("what must be known for which drugs"), default=dict, blank=True)
    creatinine_days = models.PositiveSmallIntegerField(
        _("days for which a creatinine counts"), default=DEFAULTS.creatinine_days
    )
    inpatient_creatinine_days = models.PositiveSmallIntegerField(
        _("days for which an inpatient's creatinine counts"),
        default=DEFAULTS.inpatient_creatinine_days,
    )
    weight_days = models.PositiveSmallIntegerField(
        _("days for which a weight counts"), default=DEFAULTS.weight_days
    )
    pregnancy_days = models.PositiveSmallIntegerField(
        _("days for which “not pregnant” counts"), default=DEFAULTS.pregnancy_days
    )
    skin_test_days = models.PositiveSmallIntegerField(
        _("days for which a skin test counts"), default=DEFAULTS.skin_test_days
    )
    interrupt_from = models.CharField(
        _("interrupt the prescriber from"), max_length=20, default=DEFAULTS.interrupt_from.value
    )
    attention_from = models.CharField(
        _("ask a pharmacist to look from"), max_length=20, default=DEFAULTS.attention_from.value
    )
    tables_from = models.CharField(
        _("for a table's bare grade, from"), max_length=20, default=DEFAULTS.tables_from.value
    )

    class Meta(DrugKnowledge.Meta):
        verbose_name = _("review policy")
        verbose_name_plural = _("review policy")

    def __str__(self) -> str:
        return f"{self.edition} v{self.number}"

    @property
    def complete_for(self) -> tuple[str, ...]:
        return (*(self.formulary.contents.formulary if self.formulary else ()), *self.drugs)

    def blockers(self) -> list[str]:
        if self.is_whole_formulary and not self.complete_for:
            return [gettext("With no formulary, every drug would be a finding.")]
        if self.inpatient_creatinine_days > self.creatinine_days:
            return [gettext("An inpatient's creatinine cannot count for longer than any other.")]
        return []

    def cautions(self) -> dict[str, str]:
        if self.formulary and self.formulary.state != State.APPROVED:
            message = gettext("“%s” is not in force, so its own restrictions do not apply.")
            return {"formulary": message % self.formulary}
        return {}
