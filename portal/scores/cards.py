"""A score as the card and the API show it. Every calculator gets the same card."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal

from django.utils.translation import gettext as _

from agents.teams.compute.scoring import amount_of, span
from agents.teams.prose import Pen
from governance.accounts.languages import active_language
from knowledge.calculators.calculator import Band
from knowledge.calculators.inputs import Measure
from knowledge.calculators.knowing import Known, Range
from knowledge.calculators.scoring import Score, State
from knowledge.facts import Severity
from portal.scores.gaps import answer_if_absent, behind, needed_by
from portal.scores.lines import Line, Origins, line_of

TONES = {Severity.INFO: "plain", Severity.WARNING: "warning", Severity.CRITICAL: "danger"}


@dataclass(frozen=True, slots=True)
class Row:
    title: str
    lines: list[Line]
    points: Range | None = None  # None for a formula's term, or an exclusion.
    shown: str = ""  # The points in words.


@dataclass(frozen=True, slots=True)
class Card:
    score: Score
    origins: Origins

    @property
    def pen(self) -> Pen:
        return Pen(active_language())

    @property
    def state(self) -> State:
        """A formula that lacks a number ranges over all that is plausible, which says nothing."""
        lacks = any(each.doubt and isinstance(each.input, Measure) for each in self.score.needs)
        return State.MISSING if lacks and self.score.calculator.formula else self.score.state

    @property
    def result(self) -> str:
        if self.state is State.REFUSED:
            return _("Does not apply")
        if self.state is State.MISSING or not self.score.range:
            return _("Not enough data")
        return self._in_words(self.score.range)

    @property
    def value(self) -> Decimal | None:
        return self.score.range.low if self.score.range and self.score.range.is_exact else None

    @property
    def as_listed(self) -> str:
        listed = self.score.as_listed
        return (
            self._in_words(listed)
            if listed and listed != self.score.range and self.state is State.RANGED
            else ""
        )

    @property
    def bands(self) -> list[Band]:
        """All that the range reaches, lowest first."""
        calculator, found = self.score.calculator, self.score.range
        if not found or self.state is State.MISSING:
            return []
        last = calculator.band_of(found.high)
        reached = calculator.bands[: calculator.bands.index(last) + 1] if last else ()
        return list(reached[reached.index(self.score.least) if self.score.least else 0 :])

    @property
    def reading(self) -> str:
        """A range never shows its lowest band alone, unless it has no other."""
        if self.score.refusal:
            who, why = self.score.refusal.title, self.score.refusal.why
            names = {"who": who[self.pen.language], "why": why[self.pen.language]}
            return _("Not for use %(who)s: %(why)s.") % names
        titles = [band.title[self.pen.language] for band in self.bands]
        if not titles or self.state is State.COMPUTED:
            return "".join(titles)
        if self.score.band:
            return _("The whole range is “%s”") % titles[0]
        return _("From “%(low)s” to “%(high)s”") % {"low": titles[0], "high": titles[-1]}

    @property
    def tone(self) -> str:
        """Of the mildest band that it can be in. Nothing is ever green."""
        severities = [band.severity for band in self.bands] or [Severity.INFO]
        return TONES[min(severities, key=list(Severity).index)]

    @property
    def rows(self) -> list[Row]:
        score, pen = self.score, self.pen
        if (formula := score.calculator.formula) and not score.refusal:
            whole = score.knowns[formula]
            return [Row("", self._lines([term])) for term in whole.terms or [whole]]
        return [
            Row(r.item.title[pen.language], self._lines(r.knowns), r.points, span(r.points, pen))
            for r in score.rows
        ]

    @property
    def exclusions(self) -> list[Row]:
        """Of a refused score, only the one that holds."""
        score = self.score
        shown = [score.refusal] if score.refusal else score.calculator.exclusions
        return [Row(e.title[self.pen.language], self._lines(behind(e, score))) for e in shown]

    @property
    def unless(self) -> str:
        return self.pen.names(each.title[self.pen.language] for each in self.score.unless)

    @property
    def gaps(self) -> list[Line]:
        return [line_of(known, self.origins) for known in needed_by(self.score)]

    @property
    def unlisted(self) -> list[str]:
        """The ids of the gaps that "None of these" answers."""
        return [known.input.id for known in needed_by(self.score) if answer_if_absent(known)]

    def _lines(self, knowns: Iterable[Known]) -> list[Line]:
        every = {each.input: each for known in knowns for each in _with_terms(known)}
        return [line_of(known, self.origins) for known in every.values()]

    def _in_words(self, found: Range) -> str:
        return amount_of(found, self.score.calculator.formula, self.pen)


def _with_terms(known: Known) -> Iterator[Known]:
    yield known
    for term in known.terms:
        yield from _with_terms(term)
