"""Names and numbers become placeholders, dates move, and great ages are no longer exact."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from agents.runs.models import Run
from governance.privacy.identifiers import Identifier
from governance.privacy.masking import mask_together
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
    r"|(?:(?<=\bage )|(?<=\baged )|(?<=\bage: )|(?<=年龄:)|(?<=年龄))(?:9\d|1[01]\d)(?!\d)"
)


@dataclass(frozen=True, slots=True)
class Veil:
    known: Sequence[Identifier]
    hidden: Sequence[str]  # Words that the reviewer has seen to identify someone.
    last_day: date  # The real one.

    @staticmethod
    def over(run: Run, hidden: Iterable[str], last_day: date) -> "Veil":
        words = sorted({fold(each).strip() for each in hidden} - {""}, key=len, reverse=True)
        return Veil(known_to(run.organisation_id, run.grant.patient_id), words, last_day)

    def __call__(self, texts: Iterable[str]) -> dict[str, str]:
        """Each text, and what stands for it. One person has one placeholder throughout."""
        originals = list(dict.fromkeys(texts))
        masked = mask_together([self._hide(text) for text in originals], self.known)
        return {old: self._rest(new.text) for old, new in zip(originals, masked, strict=True)}

    def _hide(self, text: str) -> str:
        words = "|".join(map(re.escape, self.hidden))
        return _replaced(text, re.compile(words), HIDDEN) if words else text

    def _rest(self, text: str) -> str:
        text = shifted(text, LAST_DAY - self.last_day, around=self.last_day)
        return _replaced(text, _GREAT_AGE, str(OLDEST))


def _replaced(text: str, pattern: re.Pattern[str], new: str) -> str:
    """In any case or width."""
    for found in reversed(list(pattern.finditer(fold(text)))):
        text = text[: found.start()] + new + text[found.end() :]
    return text
