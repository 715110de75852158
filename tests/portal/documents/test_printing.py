from io import BytesIO

import docx
import pytest
from django.urls import reverse
from pypdf import PdfReader

from governance.audit.models import Act, Event
from portal.documents import actions
from portal.documents.actions import Edit
from portal.documents.printing.sheet import Sheet
from portal.documents.printing.word import as_docx
from tests.ward import texts_of

TYPED = '血钾<b>3.1</b> #panic("x") $a_b$ *重* \\ 喆\x01。\n第二行。'


@pytest.fixture
def saved(run, doctor):
    draft = run()
    edit = Edit(base=0, texts=texts_of(draft) | {"course": TYPED})
    return actions.adopt(draft.id, edit, patient_id=None, assistant=None, by=doctor)


def fetched(client, version, form):
    where = [version.document.patient_id, version.document_id, version.number, form]
    return client.get(reverse("documents:print", args=where))


def words_in(response):
    if "pdf" in response["Content-Type"]:
        return "\n".join(page.extract_text() for page in PdfReader(BytesIO(response.content)).pages)
    if "html" in response["Content-Type"]:
        return response.text.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", '"')
    file = docx.Document(BytesIO(response.content))
    return "\n".join(p.text for p in (*file.sections[0].header.paragraphs, *file.paragraphs))


def test_each_form_holds_the_words_as_typed_and_says_what_stands(saved, doctor, nurse, client):
    client.force_login(nurse)
    for form in ("print", "pdf", "docx"):
        words = words_in(fetched(client, saved, form)).replace(" ", "")
        for part in ("王建国", "未签", '<b>3.1</b>#panic("x")$a_b$*重*\\喆', "第二行"):
            assert part in words, (form, part)
    assert "<b>" not in fetched(client, saved, "print").text
    assert Event.objects.filter(act=Act.DOCUMENT_COPIED, actor=nurse).count() == 4

    actions.sign(saved.document_id, version=1, despite_faults=True, patient_id=None, by=doctor)
    pdf = fetched(client, saved, "pdf")
    assert "未签" not in words_in(pdf)
    assert "Version" not in words_in(pdf)
    assert "王建国" not in pdf["Content-Disposition"]
    fonts = PdfReader(BytesIO(pdf.content)).pages[0]["/Resources"]["/Font"].values()
    described = [f.get_object()["/DescendantFonts"][0]["/FontDescriptor"] for f in fonts]
    assert all({"/FontFile2", "/FontFile3"} & set(each) for each in described)

    edit = Edit(base=1, texts={"course": "改。"}, amendment="笔误")
    actions.revise(saved.document_id, edit, patient_id=None, by=doctor)
    actions.sign(saved.document_id, version=2, despite_faults=True, patient_id=None, by=doctor)
    assert "后续版本" in words_in(fetched(client, saved, "docx"))
    copied = actions.copy_out(
        saved.document_id, version=1, section=None, patient_id=None, by=doctor
    )
    assert "后续版本" in copied.splitlines()[0]


def test_a_heading_pasted_with_a_control_character_is_printed():
    words = dict.fromkeys(("hospital", "title", "patient"), "病\x0b程")
    rest = {"warning": "", "closing": [], "reference": "1"}
    sheet = Sheet(language="zh", sections=[("查\x0b体", "")], **words, **rest)
    assert "查 体" in [each.text for each in docx.Document(BytesIO(as_docx(sheet))).paragraphs]


def test_an_unsigned_version_whose_source_has_changed_is_not_printed(saved, chart, doctor, client):
    chart.correct("low", status="corrected", valueQuantity={"value": 4.1, "unit": "mmol/L"})
    client.force_login(doctor)
    assert fetched(client, saved, "docx").status_code == 409
