from collections.abc import Iterable, Iterator
from typing import Any

from django.utils import translation
from django.utils.translation import gettext_lazy as _

from agents.checking.checker import Verdict
from agents.runs import dictation
from agents.runs import failures as of_runs
from agents.runs.attribution import is_from_library, is_unreviewed
from agents.runs.models import Sentence
from agents.tools import shelf
from governance.accounts.languages import LOCALES
from governance.gateway import failures as of_models
from governance.sources import Card, Span
from knowledge.facts import Kind

VERDICTS = {
    Verdict.FROM_RECORD: _("From the record"),
    Verdict.SUPPORTED: _("Model's wording, checked"),
    Verdict.INFERENCE: _("Model's opinion"),
    Verdict.UNSUPPORTED: _("Not supported"),
}
AROUND = 60  # Characters shown on each side of a cited span.
OPENING = 300  # Characters shown of a text that is cited whole.

Piece = tuple[str, bool]  # Some text, and whether it is marked.


def origin(sentence: Sentence) -> str:
    """Its verdict, in words that never pass the library or a plug-in off as the record."""
    if sentence.verdict == Verdict.FROM_RECORD:
        if is_unreviewed(sentence):
            return str(_("Unreviewed source"))
        if is_from_library(sentence):
            return str(_("From the library"))
        if any(source.kind == shelf.KIND for source in sentence.sources):
            return str(_("From another system"))
        if {source.kind for source in sentence.sources} == {dictation.KIND}:
            return str(_("As dictated"))
    return str(VERDICTS[Verdict(sentence.verdict)])


def retold(text: str, code: str) -> str:
    """Why work stopped is kept in the draft's language, and told in the reader's."""
    if message := of_models.MESSAGES.get(code) or of_runs.MESSAGES.get(code):
        for locale in LOCALES.values():
            with translation.override(locale):
                kept = str(message)
            text = text.replace(kept, str(message))
    return text


def marked(sentence: Sentence) -> list[Piece]:
    """The sentence, with the words that the checker objected to."""
    return list(pieces(sentence.text, [r["span"] for r in sentence.reasons if r["span"]]))


def contradicted(reason: dict[str, Any]) -> list[Piece]:
    """The fact that a reason sets against the sentence, with the words that differ."""
    return list(pieces(reason["source"], [reason["source_span"]])) if reason["source"] else []


def pieces(text: str, spans: Iterable[Span]) -> Iterator[Piece]:
    done = 0
    for start, end in sorted(spans):
        if end > done:
            yield from ((text[done:start], False), (text[max(start, done) : end], True))
            done = end
    yield text[done:], False


def excerpt(card: Card) -> list[Piece]:
    if card.source.kind == Kind.PASSAGE:  # It is an excerpt already.
        return whole(card)
    text, (start, end) = card.text, card.source.span or (0, 0)
    first, last = max(start - AROUND, 0), end + (AROUND if end else OPENING)
    shown = [
        ("…" * (first > 0) + text[first:start], False),
        (text[start:end], True),
        (text[end:last] + "…" * (last < len(text)), False),
    ]
    return [piece for piece in shown if piece[0]]


def whole(card: Card) -> list[Piece]:
    return list(pieces(card.text, [card.source.span] if card.source.span else []))
