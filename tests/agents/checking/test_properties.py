import re

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from agents.checking.checker import Verdict, check
from agents.checking.retention import retains
from knowledge.terms.table import concepts
from knowledge.text.folding import narrow
from knowledge.text.lexicon import wording
from knowledge.text.scanning import scan
from knowledge.text.sentences import sentence_spans
from tests.agents.checking.labelled import FILES, pairs_in

quick = settings(derandomize=True, deadline=None, max_examples=200)

PAIRS = [pair for path in FILES for pair in pairs_in(path)]
SOURCES = sorted({source for pair in PAIRS for source in pair.sources})
# The examined sources have headings and pronouns, without which a sentence means something else.
PLAIN = sorted({text for path in FILES[:-2] for pair in pairs_in(path) for text in pair.sources})
SENTENCES = [(text[start:end], text) for text in PLAIN for start, end in sentence_spans(text)]
faithful = st.sampled_from([pair for pair in PAIRS if pair.mark == "+"])
drugs = st.sampled_from([c for c in concepts().values() if c.kind == "drug"])
languages = st.sampled_from(["zh", "en"])
pieces = st.sampled_from([phrase for phrase, _ in wording()]) | st.sampled_from(
    [
        *"，。；：、() /-\n",
        "3.1",
        "40 mg",
        "2026-12-28",
        "12月30日",
        "血钾",
        "aspirin",
        "龘",
        "٣",
        "İ",
    ]
)
word_salad = st.lists(pieces, max_size=25).map(" ".join) | st.text(max_size=60)


def test_every_sentence_of_a_source_supports_and_retains_itself():
    assert [s for s, text in SENTENCES if check(s, [text]).verdict is not Verdict.SUPPORTED] == []
    assert [source for source in SOURCES if not retains(source, source)] == []


@quick
@given(faithful, st.data(), st.booleans())
def test_a_changed_number_never_stays_supported(pair, data, judgement):
    numbers = list(re.finditer(r"\d+", pair.claim))
    assume(numbers)
    number = data.draw(st.sampled_from(numbers))
    claim = f"{pair.claim[: number.start()]}7{number[0]}3{pair.claim[number.end() :]}"
    assert check(claim, pair.sources, judgement=judgement).verdict is not Verdict.SUPPORTED


@quick
@given(drugs, drugs, languages, languages)
def test_a_drug_is_supported_by_itself_in_either_language_and_by_no_other(one, other, said, read):
    judged = check(f"{one.name[said]} 5 mg bid", [f"{other.name[read]} 5 mg bid"])
    assert (judged.verdict is Verdict.SUPPORTED) == other.is_a(one.id)
    assert not check(f"{one.name[said]} 5 mg", [f"{one.name[read]} 0.005 g"]).reasons


@quick
@given(pieces, pieces, st.sampled_from(["血钾9.9 mmol/L", "aspirin 300 mg"]))
def test_no_wording_makes_an_invented_value_an_opinion(before, after, fact):
    claim = f"{before} {fact} {after}"
    assert check(claim, ["血钾3.1，aspirin 100 mg"], judgement=True).verdict is Verdict.UNSUPPORTED


@quick
@given(word_salad, word_salad, st.booleans())
def test_any_text_gets_a_verdict_and_reasons_inside_the_claim(claim, source, judgement):
    judged = check(claim, [source, claim], judgement=judgement)
    assert (judged.verdict is Verdict.UNSUPPORTED) == bool(judged.reasons)
    for reason in check(claim, [source]).reasons:
        assert reason.span is None or 0 <= reason.span[0] < reason.span[1] <= len(claim)
        assert reason.source_span is None or reason.source_span[1] <= len(source)


def test_every_listed_phrase_can_be_read():
    """A phrase that stands for words which hold it would never end."""
    assert all(scan(narrow(phrase.removeprefix("="))) for phrase, _ in wording())


@quick
@given(st.sampled_from(PAIRS), st.sampled_from(SOURCES), st.sampled_from(SOURCES))
def test_real_wording_in_any_order_gets_a_verdict(pair, one, other):
    sources = [f"{one} {pair.claim} {other}", other]
    for reason in check(f"{pair.claim} {other}", sources[1:]).reasons + check(one, sources).reasons:
        assert (reason.source is None) == (reason.source_span is None)
