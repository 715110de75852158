import csv

from django.utils import timezone

from agents.catalog.actions import sync
from agents.catalog.models import Skill
from governance.accounts.models import Department, Role
from governance.approval.actions import approve, propose, save_draft
from governance.audit.models import Act, Event
from portal.coding.models import CodeTable
from portal.compliance.changes import revisions
from portal.compliance.histories import BATCH, tracked
from tests.portal.chart.pages.wards import links_in, text_of

PAGE = "/compliance/changes/"


def test_an_edit_shows_before_and_after_as_text(as_, compliance, nurse, it):
    nurse.roles, nurse.name, nurse._history_user = [Role.DOCTOR], "<b>", it
    nurse.save()
    page = as_(compliance).get(PAGE, {"kind": "accounts.user", "target": nurse.id})
    assert "<del>Nurse</del><ins>Doctor</ins>" in page.text
    assert "it Changed Person <b>" in text_of(page)
    assert "<b>" not in page.text
    assert len(page.context["revisions"]) == 2
    assert Event.objects.filter(act=Act.TRAIL_READ, actor=compliance).exists()


def test_a_password_is_never_shown_and_signing_in_is_no_change(as_, compliance, doctor):
    doctor.set_password("correct horse")
    doctor.save()
    for _ in range(60):
        as_(doctor)
    assert [r.verb for r in revisions(by=compliance) if r.name == "doctor"] == ["Created"]
    assert doctor.password not in as_(compliance).get(PAGE).text


def test_each_kind_holds_only_this_hospitals_changes(as_, compliance, outsider):
    def shown():
        client, kinds = as_(compliance), ["", *tracked()]
        return {kind: client.get(PAGE, {"kind": kind}).context["revisions"] for kind in kinds}

    before = shown()
    outsider.organisation.name = outsider.name = "Renamed"
    outsider.save()
    outsider.organisation.save()
    sync(outsider.organisation)
    assert shown() == before


def test_an_approval_in_the_trail_leads_to_its_fields(as_, compliance, hospital, reviewer):
    sync(hospital)
    approve(Skill.objects.get(slug="discharge-record"), by=reviewer, comment="Read in full")
    (link,) = links_in(as_(compliance).get("/compliance/", {"act": "approved"}), "target=")
    words = text_of(as_(compliance).get(link))
    assert "reviewer Changed Skill version discharge-record v1 State In review Approved" in words
    assert "Read in full" in words


def test_a_new_version_is_compared_with_the_one_before(as_, compliance, hospital, it):
    sync(hospital)
    old = Skill.objects.get(slug="discharge-record")
    columns = Skill.columns(old.assistant) | {"instructions_en": f"{old.instructions_en}Be brief."}
    new = save_draft(Skill(slug=old.slug, **columns), by=it)
    page = as_(compliance).get(PAGE, {"kind": "catalog.skill", "target": new.id})
    (revision,) = page.context["revisions"]
    assert [str(each.field) for each in revision.fields] == [
        "Version",
        "Author",
        "Instructions in English",
    ]
    assert "<ins>Be brief.</ins>" in page.text


def test_paging_misses_nothing(as_, compliance, hospital, doctor):
    for number in range(60):
        hospital.name = doctor.name = f"Name {number}"
        hospital.save()
        doctor.save()
    client, seen, following = as_(compliance), [], [""]
    while following:
        page = client.get(PAGE + following[0])
        seen += page.context["revisions"]
        following = links_in(page, "before=")
    assert seen == list(revisions(by=compliance))
    assert sum(revision.is_edit for revision in seen) == 120


def test_changes_are_narrowed_by_person_and_day_and_exported(as_, compliance, hospital, it):
    hospital.name, hospital._history_user = "=新名称", it
    hospital.save()

    def exported(**filters):
        file = as_(compliance).get("/compliance/changes/", {"export": "csv", **filters})
        return list(csv.reader(file.content.decode("utf-8-sig").splitlines()))[1:]

    assert [row[-3:] for row in exported(person="it")] == [["Name", "第一医院", "'=新名称"]]
    assert exported(person="it", until="2001-01-01") == []


def test_changes_made_in_one_instant_are_all_read(compliance, hospital):
    instant = timezone.now()
    for number in range(BATCH + 5):
        Department(organisation=hospital, name=f"Ward {number}").save()
    Department.history.update(history_date=instant)
    assert len(list(revisions(by=compliance, kind="accounts.department"))) == BATCH + 5


def test_a_long_field_is_abridged_on_the_page_and_whole_in_the_export(as_, compliance, hospital):
    names = {f"A{number:04}": f"病{number}" for number in range(2000)}
    first = propose(CodeTable(slug="icd-10", title="ICD-10", names=names), by=hospital)
    page = as_(compliance).get(PAGE, {"target": first.id})
    assert "The export has the rest." in page.text
    assert "病1999" not in page.text
    assert "病1999" in as_(compliance).get(PAGE, {"target": first.id, "export": "csv"}).text

    changed = CodeTable(slug="icd-10", title="ICD-10", names=names | {"A1500": "新"})
    page = as_(compliance).get(PAGE, {"target": propose(changed, by=hospital).id})
    assert "<ins>新</ins>" in page.text
    assert "The export has the rest." not in page.text
