import io
import json
import subprocess
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from zipfile import ZipFile

import pytest
from django.db import ProgrammingError, connection
from django.db.models.functions import Now
from django.urls import reverse

from governance.accounts.models import Role
from governance.audit import chain
from governance.audit.models import Act, Event
from governance.gateway.models import ModelCall
from governance.subjects.models import Patient
from portal.documents.actions import Edit, revise
from portal.inquiries import tasks
from portal.inquiries.cases import actions, record
from portal.inquiries.models import Case, Item
from tests.people import hire
from tests.portal.chart.pages.wards import text_of
from tests.portal.inquiries.conftest import MISTAKEN, REASON, REPAIRED, TYPED, replay_of
from tests.trail import tamper

MATTER = "家属称<b>用药</b>有误"


def sealed(patient, by):
    case = actions.open_case(patient.id, reference="TS-1", matter=MATTER, by=by)
    tasks.seal_case(str(case.id))
    return Case.objects.get(id=case.id)


def url(case):
    return f"/compliance/cases/{case.id}/"


def exported(client, case, archive, language="zh"):
    response = client.post(f"{url(case)}export/", {"archive": archive, "language": language})
    return b"".join(response.streaming_content)


def unpacked(content):
    with ZipFile(io.BytesIO(content)) as zipped:
        return {name: zipped.read(name).decode() for name in zipped.namelist()}


def test_two_archives_keep_the_record_apart_from_the_drafts(
    signed, chart, other_chart, doctor, as_, compliance, tmp_path
):
    unsigned = Edit(base=3, texts={"course": "尚未签名的修改。"}, amendment="更正")
    revise(signed.document_id, unsigned, patient_id=None, by=doctor)
    chart.correct("low", valueQuantity={"value": 3.3, "unit": "mmol/L"})
    chart.note("wrong", "会诊记录", "别人的梅毒血清学结果。", "2026-03-04T09:00:00+08:00")
    chart.load().correct("wrong", status="entered-in-error")
    client, case = as_(compliance), sealed(chart.patient, compliance)
    before = {name: exported(client, case, name) for name in ("patient", "drafts")}

    theirs, ours = ("\n".join(unpacked(each).values()) for each in before.values())
    for words in (REPAIRED, "3.1", "3.3", "活动后气促3天", "此版本已被"):
        assert words in theirs
    for words in (MISTAKEN, TYPED, REASON, MATTER, "尚未签名", "再写一次", "梅毒", "run_requested"):
        assert (words in theirs, words in ours) == (False, True)
    assert "李长河" not in theirs + ours
    files = unpacked(before["drafts"])
    for call in ModelCall.objects.all():
        stem = f"assistants/runs/{call.grant.run.id}/{call.id}"
        assert json.loads(files[f"{stem}.request.json"]) == call.request
        assert files[f"{stem}.reply.txt"] == call.reply
    assert not any("<b>" in text for name, text in files.items() if name.endswith(".html"))
    event = Event.objects.get(act=Act.CASE_SEALED)
    assert sha256(files["SEALED-INVENTORY"].encode()).hexdigest() == event.detail["seal"]
    for name, content in before.items():
        ZipFile(io.BytesIO(content)).extractall(folder := tmp_path / name)
        checked = subprocess.check_output(["sha256sum", "-c", "SHA256SUMS"], cwd=folder)
        assert checked.count(b"\n") == len(unpacked(content)) - 1
        digest = sha256((folder / "SHA256SUMS").read_bytes()).hexdigest()
        assert Event.objects.get(act=Act.EXPORTED, detail__archive=name).detail["sha256"] == digest
    english = unpacked(exported(client, case, "patient", "en"))
    assert "Signed by doctor" in english["record/record.en.html"]
    assert "record/record.zh.html" not in english

    chart.correct("low", valueQuantity={"value": 6.6, "unit": "mmol/L"})
    assert {name: exported(client, case, name) for name in before} == before
    assert "Verified just now" in text_of(client.get(url(case)))
    for act in (Act.CASE_OPENED, Act.CASE_SEALED, Act.EXPORTED):
        assert url(case) in client.get(reverse("compliance:events"), {"act": act}).text


def test_damage_is_named_and_stops_the_export(
    transactional_db, chart, as_, compliance, checkpoint_folder
):
    client, case = as_(compliance), sealed(chart.patient, compliance)
    chain.seal()
    assert chain.verify().damage is None
    with pytest.raises(ProgrammingError):
        Item.objects.update(content=b"")

    tamper("UPDATE inquiries_case SET matter = 'nothing'")
    assert "its description or its time of sealing has been" in text_of(client.get(url(case)))
    Case.objects.update(matter=MATTER)
    note, old = "record/chart/note.json", case.items.get(path="record/chart/note.json").content
    tamper(
        "UPDATE inquiries_item SET content = 'x' WHERE path = %(note)s",
        "UPDATE inquiries_item SET path = 'record/new.txt' WHERE path = 'hospital/events.json'",
        note=note,
    )
    found = client.get(url(case)).context["verification"].damaged
    assert [(item.path, item.damage) for item in found] == [
        ("hospital/events.json", "Removed since the sealing"),
        (note, "Changed since the sealing"),
        ("record/new.txt", "Added since the sealing"),
    ]
    refused = client.post(f"{url(case)}export/", {"archive": "patient", "language": "en"})
    assert (refused.status_code, Event.objects.filter(act=Act.EXPORTED).count()) == (409, 0)

    tamper(
        "UPDATE inquiries_item SET path = 'hospital/events.json' WHERE path = 'record/new.txt'",
        "UPDATE inquiries_seal SET inventory = replace(inventory, %(old)s, %(new)s)",
        old=sha256(old).hexdigest(),
        new=sha256(b"x").hexdigest(),
    )
    assert "The inventory is not the one that was sealed." in text_of(client.get(url(case)))
    assert chain.verify().damage.kind == "changed"
    forged = json.dumps({"seal": Case.objects.get().seal.digest})
    tamper("UPDATE audit_event SET detail = detail || %(d)s WHERE act = 'case_sealed'", d=forged)
    assert "The audit event of this sealing has been changed" in text_of(client.get(url(case)))
    tamper("DELETE FROM inquiries_seal")
    assert "its seal is gone" in text_of(client.post(f"{url(case)}seal/", follow=True))


def test_sealing_is_all_or_nothing_and_shows_one_moment(
    transactional_db, chart, as_, compliance, monkeypatch
):
    client, woken, files = as_(compliance), [], record.files
    monkeypatch.setattr(tasks, "wake", woken.append)
    address = f"/compliance/documents/{chart.patient.id}/"
    assert client.post(address, {"reference": "", "matter": "-"}).status_code == 400
    page = client.post(address, {"reference": "TS-2", "matter": "-"}, follow=True)
    case = Case.objects.get()
    assert "<progress" in page.text
    tasks.sweep()
    assert woken == [case.id, case.id]

    def breaks(seal):
        yield from files(seal)
        raise OSError

    monkeypatch.setattr(record, "files", breaks)
    with pytest.raises(OSError):  # noqa: PT011
        tasks.seal_case(str(case.id))
    assert "nothing was sealed" in text_of(client.get(url(case)))
    Case.objects.update(attempts=Case.MOST_ATTEMPTS, due_at=Now())  # As dead workers leave it.
    tasks.seal_case(str(case.id))
    assert (Case.objects.get().has_failed, Item.objects.count()) == (True, 0)

    def corrects():
        chart.correct("low", valueQuantity={"value": 6.6, "unit": "mmol/L"})
        connection.close()

    def meanwhile(seal):
        with ThreadPoolExecutor(1) as elsewhere:
            elsewhere.submit(corrects).result()
        yield from files(seal)

    monkeypatch.setattr(record, "files", meanwhile)
    client.post(f"{url(case)}seal/")
    for _delivery in range(2):
        tasks.seal_case(str(case.id))
    results = json.loads(case.items.get(path="record/chart/observation.json").content)
    assert {each["version"] for each in results} == {1}
    assert Event.objects.filter(act=Act.CASE_SEALED).count() == 1


def test_only_this_hospitals_officers_get_in(
    signed, chart, as_, compliance, doctor, it, superuser, outsider
):
    case = sealed(chart.patient, compliance)
    elsewhere = hire(outsider.organisation, "officer", Role.COMPLIANCE)
    query = "?q=A001&kind=skill&name=discharge-record"
    lists = ("documents/", "cases/", "recall/documents/", "recall/export/")

    def answers(user, addresses):
        client, asked = as_(user), {"archive": "patient", "language": "zh", "format": "csv"}
        posts = ("export/", "seal/")
        given = [
            client.post(a + query, asked) if a.endswith(posts) else client.get(a + query)
            for a in addresses
        ]
        assert not any("王建国" in answer.text for answer in given)
        return {answer.status_code for answer in given}

    theirs = [f"/compliance/documents/{chart.patient.id}/", replay_of(signed.lines.first())]
    theirs += [url(case), f"{url(case)}export/", f"{url(case)}seal/"]
    shared = [f"/compliance/{each}" for each in lists]
    for user in (doctor, it, superuser):
        assert answers(user, [*theirs, *shared, "/compliance/recall/"]) == {403}
    assert (answers(elsewhere, theirs), answers(elsewhere, shared)) == ({404}, {200})
    Patient.objects.update(is_restricted=True)
    assert (answers(compliance, theirs), answers(compliance, shared[:2])) == ({404}, {200})
