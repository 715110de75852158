import gzip

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from governance.audit.models import Act, Event
from governance.subjects.models import Patient
from portal.chart.models import Upload
from portal.chart.tasks import import_upload
from tests.portal.chart.pages.wards import CHART, bundle, links_in, person, text_of


@pytest.fixture
def address(as_, doctor, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    files = [
        SimpleUploadedFile("ward.json", bundle(CHART)),
        SimpleUploadedFile("clinic.json.gz", gzip.compress(bundle([person("q", "<i>李梅", "2")]))),
        SimpleUploadedFile("<b>cut.json.gz", gzip.compress(bundle(CHART))[:40]),
    ]
    return as_(doctor).post("/uploads/", {"files": files}).url


def test_the_page_polls_until_there_is_a_report(address, as_, doctor):
    client = as_(doctor)
    assert f'hx-get="{address}"' in client.get(address).text
    import_upload(str(Upload.objects.get().id))
    page = client.get(address)
    assert "hx-get" not in page.text
    assert f"Not imported {len(CHART) + 1} 0 0 0 1" in text_of(page)
    assert "The gzip file is damaged or cut short. 1 <b>cut.json.gz" in text_of(page)
    assert "<b>" not in page.text + client.get("/uploads/").text
    assert "<i>" not in page.text
    assert {f"/patients/{p.id}/" for p in Patient.objects.all()} < set(links_in(page, "/patients/"))
    assert Event.objects.get(act=Act.PATIENTS_LISTED).detail["count"] == 2


def test_the_report_names_no_patient_who_has_left_the_uploaders_care(address, as_, doctor):
    import_upload(str(Upload.objects.get().id))
    doctor.groups.clear()
    assert "王建国" not in as_(doctor).get(address).text


@pytest.mark.parametrize(
    ("who", "status"),
    [("colleague", 404), ("outsider", 404), ("it", 403), ("superuser", 403), ("compliance", 403)],
)
def test_only_the_uploader_sees_it(address, as_, request, who, status):
    client = as_(request.getfixturevalue(who))
    assert client.get(address).status_code == status
    assert "ward.json" not in client.get("/uploads/").text


def test_nothing_chosen_and_too_much_are_told(as_, doctor, monkeypatch):
    monkeypatch.setattr("portal.chart.actions.MAX_UPLOAD", 10)
    large = {"files": [SimpleUploadedFile("ward.json", bundle(CHART))]}
    assert "Choose at least one file." in text_of(as_(doctor).post("/uploads/"))
    assert "Send the files in parts" in text_of(as_(doctor).post("/uploads/", large))
    assert not Upload.objects.exists()
