import hl7
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from portal.chart.entries import Unreadable
from portal.interop.hl7.encoding import text_of
from portal.interop.hl7.fields import Field, Marks
from portal.interop.hl7.framing import Frames, framed
from portal.interop.hl7.message import MAX_SEGMENTS, Message
from tests.portal.interop.hl7.samples import message, obx, oru, pid

quick = settings(max_examples=50, deadline=None, derandomize=True)
texts = st.text(st.sampled_from("|^~\\&abFSXE.1#"), min_size=1, max_size=8)


@quick
@given(st.lists(st.lists(texts, min_size=2, max_size=3), min_size=1, max_size=3))
def test_what_python_hl7_escapes_comes_back(components):
    theirs = hl7.parse(message("ADT^A01"))
    field = "^".join("&".join(map(theirs.escape, each)) for each in components)
    ours = Message(message("ADT^A01", f"ZZZ||{field}")).segments[1][2]
    for at, each in enumerate(components, 1):
        assert [ours[at].part(sub) for sub in range(1, len(each) + 1)] == each


@pytest.mark.parametrize(
    ("raw", "text"),
    [
        ("\\H\\a\\N\\\\.br\\b\\X0D0A\\c", "a\nb\nc"),
        ("\\XE78E8B\\", "王"),
        ("3\\4 tablet", "3\\4 tablet"),
        ("a\\.sp999999999\\b", "a\\.sp999999999\\b"),
        ('""', ""),
    ],
)
def test_escapes(raw, text):
    assert Field(raw, Marks()).text == text


def test_other_delimiters():
    read = Message("MSH!@#$%!A!!!!!!ORU@R01\rPID!!!1@2%3#4!a|b$F$")
    assert (read.event, read.segments[1][3][2].part(2), read.segments[1][4].text) == (
        "R01",
        "3",
        "a|b!",
    )


# The second bytes of the first four are | ^ ~ and \. The next three are also valid UTF-8.
@pytest.mark.parametrize(
    "name", ["李東", "王運", "张葉", "陈診", "郑伟", "谢^英", "卢伟", "王建国"]
)
@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_gbk_is_told_from_one_name_whatever_the_header_says(name, encoding):
    text = message("ADT^A01", pid(name=name), mode="|||UNICODE UTF-8")
    assert text_of(text.encode(encoding))[0] == text


@pytest.mark.parametrize("words", ["José^Müller", "5 µmol/L, 37 °C, 3 × 4", "β-hCG", "Иван"])
def test_other_scripts_are_not_taken_for_gbk(words):
    assert text_of((text := oru(obx(words), who=pid(name="A"), order="OBR|")).encode())[0] == text


def test_latin_1_is_read_where_it_is_declared():
    text = message("ADT^A01", pid(name="MÜLLER^José"), mode="|||8859/1")
    assert text_of(text.encode("latin-1"))[0] == text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("PID|1", "MSH"),
        ("MSH|^^\\&|", "MSH"),
        (message("ADT^A01", "PID|1||10", "01||王"), "Line 3"),
        (message("ORU^R01", obx(), "共 1 条"), "Line 3"),
        (message("ORU^R01", "DSC|1"), "part of a longer"),
        (message("ORU^R01", *["NTE|"] * MAX_SEGMENTS), "up to"),
    ],
    ids=range(6),
)
def test_refusals(text, cause):
    with pytest.raises(Unreadable, match=cause):
        Message(text)


@quick
@given(st.lists(st.text("ab\r", max_size=12).map(str.encode), max_size=4), st.integers(1, 20))
def test_frames_are_the_same_however_they_are_cut(contents, size):
    stream, frames = b"\n".join(map(framed, contents)), Frames(limit=8)
    found = [f for at in range(0, len(stream), size) for f in frames.feed(stream[at : at + size])]
    assert found == [(each, len(each) > 8) for each in contents]
