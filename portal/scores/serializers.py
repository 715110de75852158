from typing import Any

from rest_framework import serializers as s

from governance.accounts.languages import active_language
from knowledge.calculators.inputs import Choice, Formula, Input, Measure
from knowledge.calculators.knowing import Doubt
from knowledge.calculators.scoring import State
from knowledge.facts import Severity, Text
from portal.review.serializers import Serializer, SourceSerializer
from portal.scores.typed import LONGEST, Typed, units_of


class Local(s.CharField):
    def to_representation(self, value: Any) -> str:
        return value[active_language()] if isinstance(value, Text) else str(value)


class ScoreInputSerializer(Serializer):
    id = s.CharField()
    title = Local()
    options = s.SerializerMethodField(help_text="Of a choice, with their titles.")
    units = s.SerializerMethodField(help_text="Of a number. Any other that converts is read.")
    plausible = s.ListField(
        child=s.FloatField(), default=None, allow_null=True, help_text="In the first unit."
    )
    terms = s.SerializerMethodField(help_text="The inputs that it is worked out from.")
    window_hours = s.SerializerMethodField()
    pick = s.CharField(help_text="Which value in the window counts.")

    def get_options(self, input: Input) -> dict[str, str]:
        options = input.options if isinstance(input, Choice) else {}
        return {option: title[active_language()] for option, title in options.items()}

    def get_units(self, input: Input) -> list[str]:
        return list(units_of(input)) if isinstance(input, Measure) else []

    def get_terms(self, input: Input) -> list[str]:
        return [term.id for term in input.terms] if isinstance(input, Formula) else []

    def get_window_hours(self, input: Input) -> float | None:
        return input.window.total_seconds() / 3600 if input.window else None


class ScoreBandSerializer(Serializer):
    lowest = s.FloatField()
    title = Local()
    severity = s.ChoiceField([each.value for each in Severity])


class CalculatorSerializer(Serializer):
    slug = s.CharField()
    title = Local()
    purpose = Local()
    publication = s.CharField()
    inputs = ScoreInputSerializer(many=True)
    bands = ScoreBandSerializer(many=True)


class ScoreRangeSerializer(Serializer):
    low = s.FloatField()
    high = s.FloatField()


class ScoreLineSerializer(Serializer):
    input = s.CharField(source="input.id")
    title = s.CharField()
    value = s.CharField(help_text="With a doubt, what could not be used.")
    at = s.CharField()
    window = s.CharField()
    basis = s.CharField(help_text="recorded, supplied, typed or formula; empty with no value.")
    quoted = s.ListField(child=s.CharField(), help_text="The record's own words for it.")
    unconfirmed = s.BooleanField(source="is_unconfirmed", help_text="It was read from a note.")
    sources = SourceSerializer(many=True)
    doubt = s.ChoiceField([each.value for each in Doubt], allow_null=True)
    cause = s.CharField(help_text="Why it is a gap, in words.")
    supplied = SourceSerializer(
        source="supplied.source", allow_null=True, help_text="To correct or withdraw."
    )


class ScoreRowSerializer(Serializer):
    title = s.CharField()
    points = ScoreRangeSerializer(allow_null=True)
    inputs = ScoreLineSerializer(many=True, source="lines")


class ScoreRefusalSerializer(Serializer):
    who = Local(source="title")
    why = Local()


class ScoreCardSerializer(Serializer):
    calculator = s.CharField(source="score.calculator.slug")
    title = Local(source="score.calculator.title")
    state = s.ChoiceField([each.value for each in State])
    result = s.CharField(help_text="In words, with its unit.")
    value = s.FloatField(allow_null=True, help_text="Only where the state is `computed`.")
    range = ScoreRangeSerializer(source="score.range", allow_null=True)
    as_listed = ScoreRangeSerializer(
        source="score.as_listed", allow_null=True, help_text="If all that is unlisted is absent."
    )
    bands = ScoreBandSerializer(many=True, help_text="All that the range reaches.")
    items = ScoreRowSerializer(many=True, source="rows")
    gaps = ScoreLineSerializer(many=True)
    unlisted = s.ListField(child=s.CharField(), help_text="The gaps that `none_of` may name.")
    refusal = ScoreRefusalSerializer(source="score.refusal", allow_null=True)
    unless = ScoreRefusalSerializer(
        source="score.unless", many=True, help_text="Refusals that are not ruled out."
    )
    exclusions = ScoreRowSerializer(many=True)
    publication = s.CharField(source="score.calculator.publication")


class ScoreValueSerializer(Serializer):
    value = s.CharField(
        max_length=LONGEST, help_text="An option, or a number such as 4.2 or <0.01."
    )
    unit = s.CharField(max_length=LONGEST, default="", allow_blank=True)

    def to_internal_value(self, data: Any) -> Any:
        """A bare value will do, such as "yes", 72 or "38.5 °C"."""
        given = super().to_internal_value(data if isinstance(data, dict) else {"value": data})
        return Typed(given["value"], given["unit"])


class ScoreValuesSerializer(Serializer):
    values = s.DictField(child=ScoreValueSerializer(), default=dict, help_text="By input's id.")


class ScoreSubjectSerializer(Serializer):
    encounter = s.UUIDField(default=None, help_text="By default the open stay, or the newest.")


class ScoreSupplySerializer(ScoreValuesSerializer):
    none_of = s.ListField(child=s.CharField(), default=list, help_text="From `unlisted`.")


class CalculatorsSerializer(Serializer):
    results = CalculatorSerializer(many=True)
    next = s.URLField(allow_null=True, help_text="They fit on one page.")


class ScoresSerializer(Serializer):
    results = ScoreCardSerializer(many=True)
    next = s.URLField(allow_null=True, help_text="They fit on one page.")
