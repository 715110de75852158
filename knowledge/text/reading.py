"""The one reading of a text that mentions, the checker and retention all share."""

from functools import lru_cache

from knowledge.text.cells import find_cells
from knowledge.text.clauses import clauses_of, phrases_of
from knowledge.text.conditions import find_conditions, find_doubts
from knowledge.text.folding import narrow
from knowledge.text.grammar import CONTENT, NAMED, Role
from knowledge.text.moods import cast_moods
from knowledge.text.outcomes import find_outcomes
from knowledge.text.owners import find_owners
from knowledge.text.people import find_parties
from knowledge.text.plans import find_plans, mark_tense
from knowledge.text.scopes import Scope
from knowledge.text.sentences import sentence_spans
from knowledge.text.sifting import tokens_of
from knowledge.text.surroundings import find_company, find_limits, find_sides
from knowledge.text.timing import Period, find_times
from knowledge.text.tokens import Cell, Token
from knowledge.text.topics import carry_relative, carry_topic, carry_year

_TOPICAL = 20  # Tokens. What was named further back is no longer the topic.
_TITLE = 3  # Tokens. So few before a date are only the title of its note.
_LATER = ("后", "此后", "其后", "later", "subsequently")
_WORTH_KEEPING = 2000  # Characters. Longer texts are rare, and would make the cache heavy.


def read(text: str) -> tuple[Token, ...]:
    """The tokens that say something, in order. They may be shared, so leave them as they are."""
    return _read_again(text) if len(text) <= _WORTH_KEEPING else _read(text)


def _read(text: str) -> tuple[Token, ...]:
    narrowed, said, last_end = narrow(text), list[Token](), 0
    headings: list[Scope] = []
    dateline: Period = ()
    report: Cell | None = None
    year = None
    for start, end in sentence_spans(text):
        if text.count("\n", last_end, start) > 1:
            headings = []
        tokens = tokens_of(narrowed[start:end], start)
        year = carry_year(tokens, year)
        roles = {token.role for token in tokens}
        phrases = phrases_of(tokens)
        clauses = clauses_of(phrases)
        mark_tense(tokens, narrowed[start:end])
        headings = cast_moods(phrases, headings)
        carry_relative(tokens, said)
        find_plans(clauses)
        find_conditions(tokens, narrowed[start:end], start)
        find_doubts(tokens, narrowed[start:end], start)
        if Role.ATTESTATION in roles or Role.WORD in roles:
            find_parties(clauses)
        find_owners(phrases)
        carry_topic(tokens, said[-_TOPICAL:])
        find_outcomes(tokens)
        if Role.SIDE in roles:
            find_sides(phrases)
        find_company(clauses)
        find_limits(phrases)
        starts_a_line = not last_end or "\n" in text[last_end:start]
        report = find_cells(tokens, None if starts_a_line else report)
        leads = starts_a_line or (len(said) <= _TITLE and not any(t.amount for t in said))
        dateline, last_end = _dateline(tokens, starts_a_line=leads) or dateline, end
        find_times(clauses, () if tokens and tokens[0].text in _LATER else dateline)
        for token in tokens:
            token.within, token.sentence = text, start
        said += [token for token in tokens if token.role in CONTENT]
    return tuple(said)


_read_again = lru_cache(maxsize=1024)(_read)


def _dateline(tokens: list[Token], *, starts_a_line: bool) -> Period:
    """A date in a title, in a label or at the start of a line holds for what follows."""
    opening = tokens[:8]
    label = next((at for at, token in enumerate(opening) if token.role is Role.COLON), 0)
    is_title = len(tokens) < 7 and not any(t.role in NAMED or t.role is Role.EVENT for t in tokens)
    leads = starts_a_line and tokens and tokens[0].date and tokens[0].date.day
    words = opening if is_title else opening[:label] or (opening[:1] if leads else [])
    return tuple(token for token in words if token.date and any(token.date[:3]))
