import csv
import io

from openpyxl import load_workbook

from agents.teams.definition import Read
from agents.teams.fingerprints import version_of, version_of_checker
from governance.audit.models import Act, Event
from governance.subjects.models import Patient
from portal.documents.actions import Edit, adopt, revise, sign
from portal.inquiries.recall.kinds import KINDS, Kind, Used
from tests.portal.chart.pages.wards import links_in, text_of
from tests.portal.inquiries.conftest import INVENTED, REPAIRED, RETYPED, replay_of
from tests.portal.library.conftest import apixaban
from tests.ward import texts_of

LIST = "/compliance/recall/documents/"


def recall(client, kind, name, edition="", **more):
    """Each signed version's number, with the sentences concerned."""
    found = client.get(LIST, {"kind": kind, "name": name, "edition": edition} | more)
    return [(r.version.number, [line.text for line in r.lines]) for r in found.context["found"]]


def test_a_recall_finds_what_rests_on_each_kind_of_thing(
    signed, as_, compliance, doctor, monkeypatch
):
    client, drafted = as_(compliance), signed.lines.exclude(origin=None)
    everything = [(3, [line.text for line in drafted])]
    assert RETYPED not in everything[0][1]
    assert recall(client, "skill", "discharge-record", 1) == everything
    assert recall(client, "team", "drafting", 1) == everything
    assert recall(client, "skill", "discharge-record", 2) == []
    assert recall(client, "model", "scripted", 1) == [(3, [REPAIRED, INVENTED])]
    assert recall(client, "rule", "checker", version_of_checker()) == [(3, [REPAIRED, INVENTED])]
    [(_, by_rule)] = recall(
        client, "rule", "course_with_dictation", version_of("course_with_dictation")
    )
    assert by_rule == [line.text for line in drafted.filter(field="course")]
    [(_, by_tool)] = recall(client, "tool", "conditions")
    assert by_tool
    assert all("心力衰竭" in text for text in by_tool)
    assert recall(client, "tool", "procedures") == [(3, [])]  # It ran, and found nothing.
    assert recall(client, "tool", "procedures", only_shown=1) == []
    for kind in KINDS:
        listed = links_in(client.get("/compliance/recall/", {"kind": kind}), "edition=")
        assert bool(listed) == (kind != "guideline")
    page = client.get(LIST, {"kind": "model", "name": "scripted"})
    assert links_in(page, "/sentences/")[-1] == replay_of(signed.lines.get(text=INVENTED))
    assert "<b>" not in page.text

    about = {"patient_id": None, "by": doctor}
    revise(signed.document_id, Edit(base=3, texts={"course": "平稳。"}, amendment="更正"), **about)
    assert len(recall(client, "model", "scripted")) == 1
    sign(signed.document_id, version=4, despite_faults=True, **about)
    assert recall(client, "model", "scripted") == [(4, []), (3, [REPAIRED, INVENTED])]
    assert "scripted 1 2" in text_of(client.get("/compliance/recall/?kind=model"))
    monkeypatch.setattr("portal.inquiries.recall.queries.MOST_COUNTED", 1)
    assert "scripted 1 1+" in text_of(client.get("/compliance/recall/?kind=model"))

    export = "/compliance/recall/export/?kind=model&name=scripted"
    text = client.post(export, {"format": "csv"}).content.decode("utf-8-sig")
    book = load_workbook(io.BytesIO(client.post(export, {"format": "xlsx"}).content))
    for row in (list(csv.reader(io.StringIO(text)))[2], list(book.active.values)[2]):
        assert (row[2], row[6], row[7]) == ("王建国", "Yes", "doctor")
        assert row[9] == f"{REPAIRED}\n{INVENTED}"
    assert [event.detail["rows"] for event in Event.objects.filter(act=Act.EXPORTED)] == [2, 2]

    Patient.objects.update(is_restricted=True)
    page = client.get(LIST, {"kind": "model", "name": "scripted"})
    assert text_of(page).count("王建国 A001 Restricted chart") == 2
    assert "血钾" not in page.text + client.post(export, {"format": "csv"}).content.decode()


def test_a_guideline_and_a_kind_that_came_later(
    consult, chart, reviewer, doctor, as_, compliance, monkeypatch
):
    def used_in(origins):
        return [Used("renal-dosing", 7, findings=["Halve the dose."])]

    monkeypatch.setitem(KINDS, "drug", Kind("drug", "Drug rules", used_in, lambda *_: {}))
    dose = apixaban(reviewer, 5).passages.get(number=1)
    made = consult("", Read("patient"), Read("library_read", passages=(str(dose.id),)), about=chart)
    about = {"patient_id": chart.patient.id, "by": doctor}
    version = adopt(made.id, Edit(base=0, texts=texts_of(made)), assistant=None, **about)
    sign(version.document_id, version=1, despite_faults=True, **about)
    apixaban(reviewer, 2.5)

    client = as_(compliance)
    [(_, sentences)] = recall(client, "guideline", "apixaban", 1)
    assert "apixaban 5 mg" in " ".join(sentences)
    assert recall(client, "guideline", "apixaban", 2) == []
    [address] = links_in(client.get("/compliance/recall/?kind=drug"), "edition=7")
    assert "Raised in the draft Halve the dose." in text_of(client.get(address))
    quoted = client.get(replay_of(version.lines.filter(text__contains="5 mg").first()))
    assert "<del>5</del><ins>2.5</ins>" in quoted.text
