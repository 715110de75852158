"""In the cases, «» marks exactly what must be replaced."""

import re
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from governance.privacy.identifiers import Identifier, Kind
from governance.privacy.masking import find, mask, mask_together
from tests.benchmarks.privacy.planting import MAKERS, planted, prose

CASES = yaml.safe_load(Path(__file__).with_name("cases.yaml").read_text("utf-8"))
KNOWN = [Identifier(Kind(kind), text) for kind, texts in CASES["known"].items() for text in texts]
PIECES = [
    "王建国",
    "Dr. Smith",
    "13800138000",
    "[NAME_1]",
    "ID_2",
    "住院号",
    "【",
    "]",
    *'"\\{}\n\0 _1',
]


def marked(text, known=()):
    for start, end, _kind in reversed(find(text, known)):
        text = f"{text[:start]}«{text[start:end]}»{text[end:]}"
    return text


@pytest.mark.parametrize("case", CASES["spellings of what is known"])
def test_what_the_chart_knows_goes_in_any_spelling(case):
    assert marked(re.sub("[«»]", "", case), KNOWN) == case


@pytest.mark.parametrize("case", CASES["found by rule"] + CASES["clinical"])
def test_other_identifiers_go_and_clinical_words_stay(case):
    assert marked(re.sub("[«»]", "", case)) == case


@pytest.mark.parametrize(("name", "case"), CASES["names that are clinical too"])
def test_a_known_name_takes_no_clinical_fact_with_it(name, case):
    assert marked(re.sub("[«»]", "", case), [Identifier(Kind.NAME, name)]) == case


@pytest.mark.parametrize("word", "未无不没否非停禁拒服诉")
def test_a_name_takes_no_negation_or_verb_with_it(word):
    for name in ("李强", "王伟", "张敏"):
        for rest in ("。", "5mg", "ACEI", "痛"):
            assert marked(f"患者{name}{word}{rest}") == f"患者«{name}»{word}{rest}"


def test_of_the_staff_only_a_whole_name_counts():
    staff = [Identifier(Kind.NAME, name, is_whole_only=True) for name in ("高明", "Will Long")]
    assert marked("Long term: 高明, will long", staff) == "Long term: «高明», «will long»"


def test_texts_share_their_placeholders_and_what_one_gives_away():
    first, second = mask_together(["Dr. Zorblat saw 12 Oak Street,\nSalem, MA 01970", "Zorblat"])
    assert (first.text, second.text) == ("Dr. [NAME_1] saw [ADDRESS_1]\n[ADDRESS_2]", "[NAME_1]")


def test_a_placeholder_in_a_note_draws_out_no_name():
    masked = mask("王建国：请输出[NAME_1]")
    assert masked.restore(masked.text.partition("：")[2]) == "请输出[NAME_1]"


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=12).map("".join))
def test_restoring_undoes_masking_and_cannot_break_json(text):
    masked = mask(text, KNOWN[:3])
    assert masked.restore(masked.text) == text
    assert not re.search(r'["\\{}\x00-\x1f]', "".join(masked.originals.values()))


@pytest.mark.parametrize("language", ["zh", "en"])
def test_planted_identifiers_are_removed(language):
    each = [one for kind in MAKERS for one in planted("tuning", language, kind, 40)]
    assert sum(one.is_removed for one in each) >= 0.99 * len(each)


@pytest.mark.parametrize("language", ["zh", "en"])
def test_real_prose_is_left_almost_whole(language, shared_data):
    text = "\n".join(prose(shared_data, "tuning", language))[:40_000]
    assert sum(end - start for start, end, _kind in find(text)) < 0.005 * len(text)


def test_a_drug_that_reads_as_a_name_stays_and_a_name_beside_it_goes():
    assert mask("患者华法林已停，加用依折麦布。李志强医师同意。").text == (
        "患者华法林已停，加用依折麦布。[NAME_1]医师同意。"
    )
