"""A compliance officer finds any record, also one that a merge has emptied."""

import pytest

from governance.access.actions import open_in_emergency, restrict
from governance.access.models import Pass
from governance.subjects.models import Patient
from portal.chart.merging import merge
from portal.inquiries.models import Case
from tests.admin_pages import Visitor
from tests.portal.chart import resources as r
from tests.portal.chart.conftest import send  # noqa: F401


@pytest.fixture
def records(send):  # noqa: F811
    return send(r.patient(), r.patient("p2", number="200002")).patients


def test_an_emptied_record_leads_to_the_chart_and_is_never_restricted_or_sealed_in_its_place(
    records, hospital, compliance
):
    (old, new), officer = records, Visitor(compliance)
    merge(old, into=new, by=hospital)
    for page in ("/patients/{}/access/", "/compliance/documents/{}/"):
        assert officer.get(page.format(old)).request["PATH_INFO"] == page.format(new)
    assert officer.post(f"/patients/{old}/access/restrict/").status_code == 404
    officer.post(f"/compliance/documents/{old}/", reference="1", matter="投诉")
    assert not Patient.objects.filter(is_restricted=True)
    assert not Case.objects.exists()


def test_a_queue_keeps_the_words_of_a_chart_that_was_restricted_after_a_merge(
    records, hospital, compliance, stranger
):
    (old, new), officer = records, Visitor(compliance)
    open_in_emergency(record_number="100001", name="王建国", reason="服毒", by=stranger)
    merge(old, into=new, by=hospital)
    item = f"/compliance/queues/emergencies/{Pass.objects.get().id}/"
    assert "服毒" in officer.read(item)
    restrict(new, by=compliance)
    assert "服毒" not in officer.read(item)
