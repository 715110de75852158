"""What a context tells of the patient on one day, and how far each part can be relied on."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Any

from knowledge.drugs.context import Context, Diagnosis, Known
from knowledge.drugs.review.allergens import Allergen, allergens_in
from knowledge.drugs.rules import Need, Policy
from knowledge.facts import Code
from knowledge.terms.icd10 import Icd10, is_icd10
from knowledge.terms.table import concept_of, concepts
from knowledge.text.folding import fold
from knowledge.text.grammar import Mood
from knowledge.text.mentions import mentions

_FERTILE = (10, 55)
_CODES = re.compile(r"[a-z]\d\d[\d.]*(?:-[a-z]\d\d[\d.]*)?")
_CLAUSES = re.compile(r"[,，;、(]|(?<=[一-鿿]) (?=[一-鿿])|伴|合并")
_PREGNANT = re.compile(
    r"(?<![非未否认除外位止不备避])(?:(?:妊娠|怀孕)(?![史后前]|试验)|[早中晚]孕|宫内孕|先兆流产"
    r"|孕(?:妇|[早中晚]?期)|孕 ?[\d一二两三四五六七八九十]+(?:\+\d?)? ?(?:周|w|个?月))"
    r"|^(?:(?:normal|intrauterine|twin|multiple|early|term|high.risk) )*pregnancy(?! (?:test|loss))"
    r"|gravidarum|threatened (?:abortion|miscarriage)"
    r"|(?<!not )(?<!non-)\bpregnant\b|weeks?'? (?:of )?gestation"
)


@dataclass(frozen=True, slots=True)
class Illness:
    diagnosis: Diagnosis
    ids: frozenset[str]  # With every broader concept.
    codes: tuple[Icd10, ...]
    is_denied: bool

    @property
    def is_read(self) -> bool:
        return bool(self.ids or self.codes or self.is_denied)

    def is_a(self, word: str) -> bool:
        if _CODES.fullmatch(word):
            return any(code.within(word.upper()) for code in self.codes)
        is_plain = word not in concepts() and not self.is_denied
        return word in self.ids or (is_plain and word in fold(self.diagnosis.text))


@lru_cache(maxsize=4096)
def _read(text: str, codes: tuple[Code, ...]) -> tuple[frozenset[str], tuple[Icd10, ...], bool]:
    """A suspected illness counts. One that is denied, or a relative's, does not."""
    named = [m for m in mentions(text) if m.concept.kind in ("disease", "finding", "procedure")]
    had = [m.concept for m in named if not m.mood & (Mood.NEGATED | Mood.RELATIVE)]
    typed = [text, *(code.code for code in codes if is_icd10(code.system))]
    if bare := Icd10.read(text):
        codes = (*codes, Code("icd-10", bare.key))
    had += filter(None, [concept_of("disease", "", codes)])
    ids = frozenset(key for concept in had for key in (concept.id, *concept.classes))
    typed += (code for key in ids for code in concepts()[key].codes)
    return ids, tuple(filter(None, map(Icd10.read, typed))), bool(named and not had)


class Patient:
    def __init__(self, context: Context, policy: Policy, today: date):
        self.context, self.policy, self.today = context, policy, today
        self.age = context.age.value if context.age else None
        self.weight = context.weight_kg.value if context.weight_kg else None
        self._kidney = self._later(context.egfr, context.crcl)
        self._clearance = self._later(context.crcl, context.egfr)

    @cached_property
    def illnesses(self) -> list[Illness]:
        return [Illness(d, *_read(d.text, d.codes)) for d in self.context.diagnoses or ()]

    @cached_property
    def allergens(self) -> list[Allergen]:
        return [each for allergy in self.context.allergies or () for each in allergens_in(allergy)]

    @cached_property
    def pregnant(self) -> Known[bool] | None:
        """A diagnosis or a count of weeks outweighs a box that says no, unless the box is later."""
        stated, weeks = self.context.pregnant, self.context.gestation_weeks
        signs: list[Diagnosis | Known[Decimal]] = [*self._pregnancies()]
        if weeks and weeks.value and not (stated and stated.value):
            signs.append(weeks)
        for each in signs:
            is_over = each.at and stated and stated.at and stated.at > each.at
            if not is_over and not self.is_older(each.at, 300):
                return Known(True, each.at, each.source)
        return stated if self._may_conceive or (stated and stated.value) else Known(False)

    @property
    def breastfeeding(self) -> Known[bool] | None:
        return self.context.breastfeeding or (None if self._may_conceive else Known(False))

    @property
    def gestation(self) -> Known[Decimal] | None:
        if self.pregnant and not self.pregnant.value:
            return Known(Decimal(0), self.pregnant.at, self.pregnant.source)
        return self.context.gestation_weeks

    def kidney(self, *, by_clearance: bool = False) -> Known[Decimal] | None:
        """The measure asked for, unless only the other is known, or is the more recent."""
        return self._clearance if by_clearance else self._kidney

    def _later(self, *both: Known[Decimal] | None) -> Known[Decimal] | None:
        return max(filter(None, both), key=lambda known: known.at or self.today, default=None)

    def is_old(self, need: Need, known: Known[Any]) -> bool:
        policy, is_inpatient = self.policy, self.context.setting == "inpatient"
        days = {
            Need.KIDNEY: policy.inpatient_creatinine_days
            if is_inpatient
            else policy.creatinine_days,
            Need.WEIGHT: policy.weight_days,
            Need.PREGNANCY: 300 if known.value else policy.pregnancy_days,
        }.get(need)
        is_undated = known.at is None and known.source is not None
        return days is not None and (is_undated or self.is_older(known.at, days))

    def standing(self, need: Need) -> str:
        """Given, old or missing. What the orders tell is not asked here."""
        context = self.context
        known: object = {
            Need.AGE: context.age,
            Need.SEX: context.sex,
            Need.WEIGHT: context.weight_kg,
            Need.KIDNEY: self.kidney(),
            Need.PREGNANCY: self.pregnant,
            Need.ALLERGIES: context.allergies,
            Need.BREASTFEEDING: self.breastfeeding,
            Need.DIAGNOSES: context.diagnoses,
            Need.PRESCRIBER: context.prescriber.rights,
            Need.SETTING: context.setting,
        }[need]
        if known is None:
            return "missing"
        return "old" if isinstance(known, Known) and self.is_old(need, known) else "given"

    @property
    def _may_conceive(self) -> bool:
        is_male = self.context.sex is not None and self.context.sex.value == "male"
        return not is_male and (self.age is None or _FERTILE[0] <= self.age <= _FERTILE[1])

    def _pregnancies(self) -> Iterator[Diagnosis]:
        for illness in self.illnesses if self._may_conceive else ():
            clauses = _CLAUSES.split(fold(illness.diagnosis.text))
            present = [clause for clause in clauses if "史" not in clause]
            is_coded = any(code.within("O10-O48 Z32.1 Z33-Z36") for code in illness.codes)
            is_named = any(_PREGNANT.search(clause.strip()) for clause in present)
            if (is_coded and present == clauses) or (is_named and not illness.is_denied):
                yield illness.diagnosis

    def is_older(self, at: date | None, days: int) -> bool:
        return at is not None and self.today.toordinal() - at.toordinal() > days
