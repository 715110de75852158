import gzip

import pytest

from knowledge.facts import Kind
from portal.chart.importing import import_charts
from portal.chart.models import FactVersion
from tests.portal.interop.hl7.samples import adt, message, obx, oru, pid

MESSAGES = [adt("A01", "AL1|1||^青霉素"), oru(obx()), oru(obx("4.0", "C"), at="1000")]
TEXT = "".join(MESSAGES)


@pytest.fixture
def imported(hospital, tmp_path):
    def imported(content, name="a.hl7", by=hospital):
        (tmp_path / name).write_bytes(content)
        return import_charts([tmp_path / name], by=by)

    return imported


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.hl7", TEXT.replace("\r", "\r\n\r\n").encode("gbk")),
        ("a.txt", TEXT.replace("\r", "\n").encode("utf-16")),
        ("a.HL7.gz", gzip.compress(f"导出\nFHS|^~\\&\rBHS|^~\\&\r{TEXT}BTS|3\rFTS|1".encode())),
        ("a.dat", "".join(f"\x0b{each}\x1c\r" for each in MESSAGES).encode()),
        ("a.hl7", b"".join(each.strip().encode("utf-8-sig") for each in MESSAGES[::-1])),
    ],
    ids=range(5),
)
def test_a_file_reads_the_same_however_it_was_saved(imported, facts, name, content):
    assert not imported(content, name).rejected
    assert [(str(f.quantity), f.name, f.source.version) for f in facts()] == [
        ("4.0 mmol/L", "钾", 2)
    ]
    assert facts(Kind.ALLERGY)[0].name == "青霉素"


def test_a_bad_message_costs_only_itself(imported):
    report = imported((oru(obx(), who="PID|1") + TEXT).encode())
    assert [(where[-8:], why[:5]) for where, why in report.rejected] == [("a.hl7 #1", "PID-3")]
    assert (report.created, len(report.patients)) == (5, 1)


def test_a_file_and_a_link_agree_on_the_patient(imported, send, hospital):
    send(MESSAGES[0])
    report = imported(MESSAGES[0].encode())
    assert (report.created, hospital.patients.count()) == (0, 1)


def test_an_upload_reaches_no_closed_chart_merges_nobody_and_enrols_nobody(imported, stranger):
    imported(MESSAGES[0].encode())
    before = FactVersion.objects.count()
    merge, staff = message("ADT^A40", pid("2"), "MRG|1001^^^HIS"), message("PMU^B01", "STF|me")
    report = imported((MESSAGES[1] + merge + staff).encode(), by=stranger)
    assert (len(report.rejected), report.patients, FactVersion.objects.count()) == (3, [], before)


def test_every_public_sample_is_charted_or_refused_and_twice_changes_nothing(hospital, shared_data):
    folder = shared_data / "fhir" / "hl7v2-messages"
    first = import_charts([folder], by=hospital)
    versions = FactVersion.objects.count()
    second = import_charts([folder], by=hospital)
    assert {where.rpartition("/")[2][:7] for where, _why in first.rejected} == {"ADT-A29"}
    assert (second.created, second.updated, FactVersion.objects.count()) == (0, 0, versions)
