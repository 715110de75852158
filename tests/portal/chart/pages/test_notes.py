import io

import docx
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from knowledge.facts import Kind
from portal.chart.queries import chart_of
from tests.portal.chart.pages.wards import text_of

TEXT = "病程记录\n今日气促减轻，<b>继续</b>利尿。"


@pytest.fixture
def send(patient, as_, doctor):
    def send(**data):
        fields = {"encounter": patient.encounters.first().id} | data
        return as_(doctor).post(reverse("chart:add_note", args=[patient.id]), fields, follow=True)

    return send


@pytest.fixture
def notes(patient, doctor):
    return lambda: list(chart_of(patient, by=doctor, kinds=[Kind.NOTE]))


def test_a_pasted_note_is_filed_as_asked_and_shown(send, notes, patient):
    response = send(text=TEXT, category="round", written_at="2026-03-02T00:15")
    (note,) = notes()
    assert (note.text, note.category, str(note.at)) == (TEXT, "round", "2026-03-02 00:15")
    assert note.encounter == str(patient.encounters.first().id)
    assert "The note is in the chart." in text_of(response)
    assert "<b>继续</b>利尿" in text_of(response)


def test_a_nurses_line_from_the_bedside_is_a_nursing_note_of_now(
    send, notes, patient, as_, nurse, doctor
):
    address, began = reverse("chart:add_note", args=[patient.id]), timezone.now()
    assert set(as_(doctor).get(address).context["form"].initial) == {"encounter"}
    usual = as_(nurse).get(address).context["form"].initial
    for text in ("体温38.9℃，已通知医生。", "2026-03-02 00:15 已入睡。"):
        send(text=text, category=usual["category"], is_new=usual["is_new"])
    dated, new = sorted(notes(), key=lambda note: note.text)
    assert (new.category, str(dated.at)) == ("nursing", "2026-03-02 00:15")
    assert new.at.time >= began


def as_docx(text):
    document, data = docx.Document(), io.BytesIO()
    for line in text.splitlines():
        document.add_paragraph(line)
    document.save(data)
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "data"),
    [("a.txt", TEXT.encode("gbk")), ("a.docx", as_docx(TEXT))],
    ids=["gbk", "docx"],
)
def test_a_file_gives_the_same_note(send, notes, name, data):
    send(file=SimpleUploadedFile(name, data))
    assert [(note.text, note.category) for note in notes()] == [(TEXT, "progress")]


@pytest.mark.parametrize(
    "fault",
    [
        {"written_at": "yesterday"},
        {"written_at": "2206-03-02T08:00"},
        {"written_at": "0001-01-01T00:00"},
        {"category": "poem"},
        {"encounter": "0b0c8c3e-52f5-4f0b-9d55-0d4b6f1f2a10"},
        {"file": SimpleUploadedFile("a.txt", b"Other words.")},
        {"text": TEXT + "长" * 500_000},
    ],
    ids=lambda fault: next(iter(fault)),
)
def test_after_any_error_the_text_is_still_there(send, notes, fault):
    response = send(**{"text": TEXT} | fault)
    assert (response.status_code, notes()) == (400, [])
    assert "<b>继续</b>利尿" in text_of(response)
    assert 'role="alert"' in response.text


def test_a_files_words_survive_an_error_elsewhere(send):
    response = send(file=SimpleUploadedFile("a.txt", TEXT.encode()), written_at="yesterday")
    assert response.context["form"]["text"].value() == TEXT


def test_the_text_survives_the_loss_of_the_right(send, doctor):
    doctor.groups.clear()
    response = send(text=TEXT)
    assert response.status_code == 404
    assert "<b>继续</b>利尿" in text_of(response)


def test_what_cannot_be_read_names_its_cause(send, notes):
    assert "text, HTML or DOCX" in text_of(send(file=SimpleUploadedFile("a.pdf", b"%PDF-1.7")))
    assert "Paste the note, or choose a file." in text_of(send(text=" \n"))
    assert notes() == []
