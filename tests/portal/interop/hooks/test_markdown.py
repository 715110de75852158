from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from portal.interop.hooks.markdown import bullets, escaped, one_line, summary

PIECES = [*"\\`*_~[]()<>&|#!-+=:.1 \n\t\0药😀", "&amp;", "http://a", "www.a", "---", "    "]
texts = st.lists(st.sampled_from(PIECES), min_size=1, max_size=12).map("".join).filter(one_line)
markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])


@settings(max_examples=300, derandomize=True, deadline=None)
@given(texts)
def test_text_stays_text(text):
    for written, blocks in ((escaped(text), 3), (bullets([text]), 7)):
        tokens = markdown.parse(written)
        [inline] = [token for token in tokens if token.type == "inline"]
        assert len(tokens) == blocks
        assert [(each.type, each.content) for each in inline.children] == [("text", one_line(text))]


def test_a_dose_is_left_legible_and_an_address_is_no_link():
    assert escaped("胺碘酮 0.2g (po) q8h, 5-10 mg/kg") == "胺碘酮 0.2g (po) q8h, 5-10 mg/kg"
    assert escaped("https://a.invalid www.a.invalid") == r"https\://a.invalid www\.a.invalid"


def test_a_summary_is_short_in_utf_16_too():
    assert summary("😀" * 100) == "😀" * 69 + "…"
    assert summary("药" * 139) == "药" * 139
