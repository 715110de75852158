"""Names and numbers become placeholders, dates move, and great ages are no longer exact."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from agents.runs.models import Run
from governance.privacy.identifiers import Identifier, Kind
from governance.privacy.placeholders import restore
from governance.privacy.registry import known_to
from knowledge.text.folding import fold
from portal.feedback.examples.dates import shifted
from portal.trials.charts import TODAY

# Every example ends on the eve of the synthetic charts' today, whenever it really did.
LAST_DAY = date(*TODAY[:3]) - timedelta(1)
OLDEST = 90
HIDDEN = "[…]"
_GREAT_AGE = re.compile(
    r"(?<![\d.])(?:9\d|1[01]\d)(?=[ -]?(?:周?岁|y(?:ea)?rs?\b|y/?o?\b))"
    r"|(?:(?<=\bage[ :])|(?<=\baged )|(?<=\bage: )|(?<=年龄[ :])|(?<=年龄: )|(?<=年龄))"
    r"(?:9\d|1[01]\d)(?!\d)"
    r"|(?:九十|一百零?)[一二三四五六七八九十]{0,3}(?=周?岁)"
)


@dataclass(frozen=True, slots=True)
class Words:
    """What a reviewer has seen the rules get wrong."""

    hidden: Sequence[str] = ()
    kept: Sequence[str] = ()  # Such as a drug that was taken for a name.


@dataclass(frozen=True, slots=True)
class Veil:
    known: Sequence[Identifier]
    words: Words
    last_day: date  # The real one.

    @staticmethod
    def over(run: Run, words: Words, last_day: date) -> "Veil":
        return Veil(known_to(run.organisation_id, run.grant.patient_id), words, last_day)

    def __call__(self, texts: Iterable[str]) -> dict[str, str]:
        """Each text, and what stands for it. One person has one placeholder throughout."""
        from governance.privacy.masking import mask_together  # It reads long lists of names.

        originals = list(dict.fromkeys(texts))
        masked = mask_together([self._hide(text) for text in originals], self.known)
        kept = dict(filter(self._is_kept, masked[0].originals.items())) if masked else {}
        veiled = (self._rest(restore(each.text, kept)) for each in masked)
        return dict(zip(originals, veiled, strict=True))

    def _is_kept(self, masked: tuple[str, str]) -> bool:
        """Only a name that rules have guessed at, and never one that the hospital knows."""
        placeholder, original = masked[0], fold(masked[1])
        known = (fold(each.text) for each in self.known if each.kind is Kind.NAME)
        return (
            Kind.NAME in placeholder
            and any(original in fold(word) for word in self.words.kept)
            and not any(original in name or name in original for name in filter(None, known))
        )

    def _hide(self, text: str) -> str:
        hidden = {fold(each).strip() for each in self.words.hidden} - {""}
        words = "|".join(map(re.escape, sorted(hidden, key=len, reverse=True)))
        return _replaced(text, re.compile(words), HIDDEN) if words else text

    def _rest(self, text: str) -> str:
        text = shifted(text, LAST_DAY - self.last_day, around=self.last_day)
        return _replaced(text, _GREAT_AGE, str(OLDEST))


def _replaced(text: str, pattern: re.Pattern[str], new: str) -> str:
    """In any case or width."""
    for found in reversed(list(pattern.finditer(fold(text)))):
        text = text[: found.start()] + new + text[found.end() :]
    return text
