from base64 import b64encode
from contextlib import suppress
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knowledge.facts import Flag, Kind, Status
from portal.chart.entries import Unreadable
from portal.interop.hl7.message import Message
from portal.interop.hl7.reading.events import READERS, read
from portal.interop.hl7.reading.updates import Numbering
from tests.portal.interop.hl7.samples import ISSUER, message, obr, obx, oru, pid, pv1, segment

ZONE = ZoneInfo("Asia/Shanghai")


def passage(text, numbering=None):
    return read(Message(text), numbering or Numbering(), ZONE).passages[0]


def said(text, kind=Kind.OBSERVATION):
    return [u.defaults | u.values for u in passage(text).updates if u.kind is kind]


@pytest.mark.parametrize(
    ("kind", "value", "unit", "quantity", "text"),
    [
        ("NM", "3.10", "mmol/L", "3.10 mmol/L", ""),
        ("NM", "５．２", "10^9/L", "5.2 10^9/L", ""),
        ("NM", "5.2", "10\\S\\9/L", "5.2 10^9/L", ""),
        ("NM", "1,234", "U/L", None, "1,234 U/L"),
        ("SN", "<^0.01", "ng/mL^^UCUM", "<0.01 ng/mL", ""),
        ("SN", "^182", "mg/dL", "182 mg/dL", ""),
        ("SN", "^1^:^80", "", None, "1:80"),
        ("SN", "^2^+", "", None, "2+"),
        ("ST", "3~5", "/HP", None, "3~5"),
        ("ST", "-", "", None, "-"),
        ("ST", ">1000", "U/L", ">1000 U/L", ""),
        ("CE", "260385009^Negative^SCT", "", None, "Negative"),
        ("CE", "2", "", None, "2"),
    ],
)
def test_values(kind, value, unit, quantity, text):
    (result,) = said(oru(obx(value, kind=kind, f6=unit)))
    assert (result["quantity"] and str(result["quantity"]), result["text"]) == (quantity, text)


def test_a_result_has_its_range_its_most_urgent_flag_its_notes_and_its_specimen():
    glucose = obx("30", item="GLU^葡萄糖", f7="3.9~6.1", f8="H~HH")
    (result,) = said(oru(glucose, "NTE|1||已复查", "SPM|1|||UR"))
    assert (result["low"], result["high"]) == (Decimal("3.9"), Decimal("6.1"))
    assert (result["flag"], result["comment"]) == (Flag.CRITICAL_HIGH, "已复查")
    assert result["name"] == "葡萄糖 (Urine)"


@pytest.mark.parametrize(
    ("sent", "meant"),
    [
        ("202603010730", "2026-03-01 07:30"),
        ("20260301073000.123+0000", "2026-03-01 15:30"),
        ("2026030107", "2026-03-01 07:00"),
        ("20260301-0500", "2026-03-01"),
        ("2026-03-01 07:30:00", "2026-03-01 07:30"),
    ],
)
def test_a_time_with_no_zone_is_the_hospitals(sent, meant):
    assert str(said(oru(obx(f14=sent)))[0]["at"]) == meant


def test_a_birthday_is_the_day_written():
    assert str(passage(oru(who=pid(f7="198501012330-0800"))).who.values["at"]) == "1985-01-01"


def test_a_susceptibility_is_named_after_its_own_organism():
    culture = "600-7^血培养^LN"
    grown = [obx(f"^{name}", item=culture, kind="CE", f4=n) for n, name in ("1甲", "2乙")]
    drug = {"item": "GEN^庆大霉素", "kind": "SN", "f6": "ug/mL"}
    grouped = obx("<=^1", f4="1.1", f8="S", **drug)
    panel = obr(item="MIC^药敏", f26="600-7&血培养^2"), obx(">^16", f8="R", **drug)
    found = said(oru(*grown, grouped, *panel))
    assert [(each["name"], each["text"], str(each["quantity"])) for each in found[2:]] == [
        ("甲 / 庆大霉素", "S", "<=1 ug/mL"),
        ("乙 / 庆大霉素", "R", ">16 ug/mL"),
    ]


def test_results_by_specimen():
    glucose = obr(), "ORC|SC", obx(item="^葡萄糖")
    text = message("OUL^R22", pid(), "SPM|1|||SER", *glucose, "SPM|2|||UR", obr("L2"), glucose[2])
    assert [each["name"] for each in said(text)] == ["葡萄糖", "葡萄糖 (Urine)"]


@pytest.mark.parametrize("kind", ["MDM^T02", "OMP^O09", "ORU^R01"])
def test_content_with_nothing_to_head_it_is_not_dropped_in_silence(kind):
    with pytest.raises(Unreadable, match="has no"):
        passage(message(kind, pid(), *["ORC|RE"] * (kind == "ORU^R01"), "RXO|^华法林", obx()))


def test_the_text_of_an_examination_is_its_report():
    lines = [("^所见", "右下肺\n斑片影"), ("^所见", "无积液"), ("^印象", "肺炎")]
    text = oru(*(obx(v, item=i, kind="TX") for i, v in lines), order=obr("R1", "^胸部CT", f24="CT"))
    (report,) = said(text, Kind.REPORT)
    assert report["text"] == "所见: 右下肺\n斑片影\n无积液\n印象: 肺炎"
    assert (report["category"], said(text)) == ("imaging", [])


def test_an_attached_document_is_read_and_a_pdf_is_refused():
    def attached(content):
        data = obx(f"^TEXT^HTML^Base64^{b64encode(content).decode()}", kind="ED")
        return message("MDM^T02", pid(), segment("TXA", f2="DS", f12="1"), data)

    (note,) = said(attached("<p>好转出院。</p>".encode()), Kind.NOTE)
    assert (note["text"], note["category"]) == ("好转出院。", "discharge")
    with pytest.raises(Unreadable, match="text, HTML or DOCX"):
        passage(attached(b"%PDF-1.7"))


def test_an_infusion_has_each_of_its_drugs_and_a_range_of_doses_stays_words():
    rxe = "RXE|^Q8H^^202603010800^^PRN|NS^氯化钠注射液|100|250|mL"
    text = message("RDE^O11", pid(), "ORC|NW|1", rxe, "RXR|IV", "RXC|A|K^氯化钾|1.5|g")
    base, additive = said(text, Kind.MEDICINE)
    assert (base["quantity"], base["text"], base["as_needed"]) == (None, "100-250 mL", True)
    assert [str(additive[each]) for each in ("quantity", "route", "frequency", "at")] == [
        *("1.5 g", "IV", "Q8H", "2026-03-01 08:00")
    ]


def test_care_is_no_pending_test_and_a_refused_dose_was_not_given():
    assert said(message("ORM^O01", pid(), "ORC|NW|1", "OBR||||N1^一级护理"), Kind.PROCEDURE)
    rxa = segment("RXA", f3="202603010800", f5="^华法林", f6="3", f7="mg", f20="RE")
    (dose,) = said(message("RAS^O17", pid(), "ORC|RE|1", rxa), Kind.MEDICINE)
    assert (dose["category"], dose["status"]) == ("given", Status.CANCELLED)


def test_the_record_number_is_picked_by_its_authority_and_type():
    text = oru(who=pid(f3="110101^^^GOV^NI~77^^^LIS^PI~1001^^^HIS&1.9&ISO^MR", f13="13800138000"))
    assert passage(text).who.number.record == ("urn:oid:1.9", "1001")
    assert passage(text, Numbering(ISSUER, frozenset(["lis"]))).who.number.record == (ISSUER, "77")
    assert {"110101", "13800138000"} <= {each.text for each in passage(text).who.identifiers}
    with pytest.raises(Unreadable, match="no record number"):
        passage(text, Numbering(ISSUER, frozenset(["other"])))


SEGMENTS = "PID PV1 PV2 EVN MRG NK1 AL1 IAM DG1 PR1 ORC OBR OBX NTE SPM TXA RXO RXE RXC RXR RXA TQ1"
WORDS = (
    '"" ^ ~ & \\ \\X00\\ \\XFF\\ NW DC XO F C D W NM SN CE TX ED 1 0 -1 1e99 9999 1,2 王 {visit}'
)
TIMES = "202603010800 00010101 99991231235959 20260230 2026030124 202603010800+9999 00020101000000"
cells = st.lists(st.sampled_from(f"{WORDS} {TIMES}".split()) | st.text(max_size=2), max_size=3)
segments = st.builds(
    lambda name, fields: segment(name, **{f"f{at}": "".join(v) for at, v in fields.items()}),
    st.sampled_from(SEGMENTS.split()),
    st.dictionaries(st.integers(1, 8) | st.integers(1, 45), cells, max_size=8),
)
noise = st.builds(
    lambda kind, event, more: message(f"{kind}^{event}", pid(), pv1(), "ORC|NW|1", obr(), *more),
    st.sampled_from(sorted(READERS)),
    st.sampled_from(["A01", "A03", "A08", "A40", "A45", "A50", "T02", "T03"]),
    st.lists(segments, max_size=5),
)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(noise)
def test_any_message_is_read_or_refused_with_a_cause(text):
    with suppress(Unreadable):
        assert passage(text).who.number.record.identifier == "1001"
