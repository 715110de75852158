from math import isfinite
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers as s

from governance.accounts.languages import CHOICES
from knowledge.text.folding import fold
from portal.pharmacy.actions.moving import LONGEST_REASON
from portal.pharmacy.actions.reviewing import LONGEST_ORDER, LONGEST_REFERENCE, MOST_DRUGS
from portal.pharmacy.given import MOST_ENTRIES, NUMBERS
from portal.pharmacy.models import ASKED_FOR, Basket, Move

UNKNOWN: dict[str, Any] = {"required": False, "allow_null": True}
SEXES = {
    **dict.fromkeys(["female", "f", "女"], "female"),
    **dict.fromkeys(["male", "m", "男"], "male"),
    **dict.fromkeys(["unknown", "other"]),
}


class Exact(s.Serializer[Any]):
    """A misspelt field would otherwise leave an allergy or a drug out of the review."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, dict) and (unknown := list(data.keys() - self.fields.keys())[:10]):
            raise s.ValidationError({name: [_("There is no such field.")] for name in unknown})
        return super().to_internal_value(data)


class Lines(s.ListField):
    """Too many are refused before any is read."""

    def __init__(self, most: int, *, blanks: bool = False, **more: Any) -> None:
        line = s.CharField(max_length=LONGEST_ORDER, allow_blank=blanks)
        super().__init__(child=line, max_length=most, **more)

    def to_internal_value(self, data: Any) -> list[Any]:
        if isinstance(data, list) and len(data) > (self.max_length or 0):
            self.fail("max_length", max_length=self.max_length)
        return super().to_internal_value(data)


class Number(s.FloatField):
    def __init__(self, name: str, **more: Any) -> None:
        super().__init__(min_value=0, max_value=NUMBERS[name], **UNKNOWN, **more)

    def to_internal_value(self, data: Any) -> float:
        if isinstance(data, bool) or not isfinite(value := super().to_internal_value(data)):
            self.fail("invalid")
        return value


class PrescriptionContextSerializer(Exact):
    """Null, or a field left out, is unknown. An empty list is none known."""

    age = Number("age", help_text="In years, with a fraction for an infant.")
    sex = s.CharField(help_text="female or male", **UNKNOWN)
    weight_kg = Number("weight_kg")
    egfr = Number("egfr", help_text="mL/min/1.73m², taken to be recent.")
    crcl = Number("crcl", help_text="mL/min, taken to be recent.")
    pregnant = s.BooleanField(**UNKNOWN)
    gestation_weeks = Number("gestation_weeks")
    breastfeeding = s.BooleanField(**UNKNOWN)
    allergies = Lines(MOST_ENTRIES, **UNKNOWN)
    diagnoses = Lines(MOST_ENTRIES, **UNKNOWN)
    setting = s.ChoiceField(["outpatient", "emergency", "inpatient"], **UNKNOWN)
    current_drugs = Lines(MOST_DRUGS, blanks=True, help_text="Already taken.", **UNKNOWN)

    def validate_sex(self, typed: str | None) -> str | None:
        if typed is not None and fold(typed) not in SEXES:
            raise s.ValidationError(_("Give female, male or null."))
        return SEXES[fold(typed)] if typed else None

    def validate_weight_kg(self, weight: float | None) -> float | None:
        if weight == 0:
            raise s.ValidationError(_("Leave out a weight that is not known."))
        return weight


class PrescriberSerializer(Exact):
    rights = Lines(MOST_ENTRIES, help_text="Such as narcotic, antimicrobial_restricted.", **UNKNOWN)
    department = s.CharField(max_length=LONGEST_REFERENCE, **UNKNOWN)


class NewPrescriptionReviewSerializer(Exact):
    drugs = Lines(MOST_DRUGS, blanks=True, default=list, help_text="One order each, as typed.")
    patient = s.UUIDField(help_text="The chart then gives the context.", **UNKNOWN)
    encounter = s.UUIDField(help_text="By default, the open stay or the latest.", **UNKNOWN)
    orders = s.ChoiceField(
        [each.value for each in ASKED_FOR],
        default=Basket.TYPED.value,
        help_text="A chart's own, in place of `drugs`.",
    )
    context = PrescriptionContextSerializer(**UNKNOWN)  # type: ignore[assignment]
    prescriber = PrescriberSerializer(**UNKNOWN)
    reference = s.CharField(
        max_length=LONGEST_REFERENCE, default="", allow_blank=True, help_text="Your own number."
    )
    language = s.ChoiceField(CHOICES, required=False, help_text="By default, Accept-Language's.")


class NewPrescriptionStepSerializer(Exact):
    move = s.ChoiceField([move.value for move in Move if move is not Move.RERUN])
    version = s.IntegerField(min_value=1, help_text="Of the review, as it was read.")
    reason = s.CharField(max_length=LONGEST_REASON, default="", allow_blank=True)
    categories = Lines(MOST_ENTRIES, default=list, help_text="Of a return, such as 2-8.")
