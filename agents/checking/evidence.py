"""The sources of one claim, read and indexed: which tokens could bear witness to which."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from agents.checking.courses import implied_by_series
from agents.checking.habits import implied_by_habit, not_yet
from agents.checking.implications import implied_by
from agents.checking.series import day_of, series_of
from governance.sources import Span
from knowledge.text.grammar import Mood
from knowledge.text.reading import read
from knowledge.text.timing import PHASES
from knowledge.text.tokens import Token, pairs


class Evidence:
    def __init__(self, sources: Sequence[str]) -> None:
        self._sources = sources
        self.stated = stated = [token for source in sources for token in read(source)]
        # The word "after" needs no source, but tells one value from another as "before" does.
        cells = dict.fromkeys(token.cell for token in stated if token.cell)
        self.sequels = [token for cell in cells for token in cell.tokens if token.key == "after"]
        tokens = stated + list(implied_by(stated))
        self.series = series_of(tokens)
        # Of each value, its place in its series and the last place there is.
        self.places = {
            value: (at, len(values) - 1)
            for values in self.series.values()
            for at, value in enumerate(values)
        }
        self.ended = {token.key for token in stated if token.mood & Mood.ENDED}
        self.days = {
            phase: {day_of(date) for token in stated if token.key == phase for date in token.when}
            for phase in PHASES
        }
        # What has a value of its own, and so cannot borrow a neighbour's.
        values = [(t.amount.is_duration, owner) for t in stated if t.amount for owner in t.owners]
        self.valued = {(is_duration, key) for is_duration, owner in values for key in owner.needs}
        self.valued_runs = {owner.text for _, owner in values if owner.is_run}
        self._loose = {t.text for t in stated if t.is_run and len(t.text) == 1}
        self._witnesses: dict[str, list[Token]] = defaultdict(list)
        tokens += [*implied_by_series(self.series.values(), tokens), *implied_by_habit(stated)]
        for token in tokens:
            # One unknown character, as the 肿 of 肿胀, may be short for a word that is known.
            for key in token.keys.union(token.text if not token.text.isascii() else ()):
                self._witnesses[key].append(token)

    def place_of(self, token: Token) -> tuple[int, Span]:
        """Which source a token was read from or is implied by, and where."""
        return self._sources.index(token.within), token.span

    def saying(self, key: str) -> Sequence[Token]:
        return self._witnesses.get(key, ())

    def witnesses(self, token: Token) -> Sequence[Token]:
        found = self.saying(token.text if token.is_run else token.key)
        if token.key == "cause":
            return [t for t in found if all(limit.key in token.company for limit in t.limits)]
        return [*found, *undone] if (undone := not_yet(token, found)) else found

    def in_parts(self, tokens: Iterable[Token]) -> Iterator[Token]:
        """Unknown Chinese is compared two characters at a time, as nothing marks its words."""
        for token in tokens:
            if token.is_run and len(token.text) > 1:
                yield from self._parts(token)
            else:
                yield token

    def _parts(self, run: Token) -> Iterator[Token]:
        """The pairs that the sources hold, and each character that none of those covers."""
        both = pairs(run.text)
        found = [pair in self._witnesses for pair in both]
        for at, character in enumerate(run.text):
            start = run.start + at
            if at < len(both) and found[at]:
                yield run.but(start=start, end=start + 2, text=both[at])
            elif not (at and found[at - 1]):
                text = character if character in self._loose else both[max(at - 1, 0)]
                yield run.but(start=start, end=start + 1, text=text)


@lru_cache(maxsize=32)
def evidence_in(sources: tuple[str, ...]) -> Evidence:
    return Evidence(sources)
