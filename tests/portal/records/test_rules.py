"""From the admin's form, through approval, to the editor and the check before signing."""

import pytest
from django.utils import timezone, translation
from lxml import html

from governance import sources
from governance.approval.actions import approve, retire
from governance.audit.refusals import Absent
from knowledge.records.rulebook import Rulebook
from knowledge.records.rules import Case, Limit
from knowledge.records.shipped import shipped_rules
from portal.records import rules, wording
from portal.records.checks import before_signing
from portal.records.models import RecordRule, Shortfall
from portal.records.templates import laid_out, sections_of
from tests.admin_pages import Visitor, page_of
from tests.agents.catalog.pages import complaints

WHOLE = {
    "病例特点": "气促3天。",
    "诊断依据": "湿啰音。",
    "鉴别诊断": "肺炎。",
    "诊疗计划": "利尿。",
}
SCORE = {"rows-new-title_zh": "VTE评分：", "rows-new-need": "always"}


@pytest.fixture
def write(offered, it):
    """Sends the form that starts from a shipped rule, as a browser would, with some changes."""
    visitor = Visitor(it)

    def write(kind, changes, *, department=None):
        source = offered(kind)
        path = f"/admin/records/recordrule/add/?from={source.id}" + "&template" * bool(department)
        page = html.fromstring(visitor.get(path).text)
        for unused in page.xpath("//template"):
            unused.drop_tree()
        values = {"department": department.id} if department else {}
        for name, value in page.get_element_by_id("recordrule_form").form_values():
            if name != "department":
                values.setdefault(name, []).append(value)
        return visitor.post(path, **values | changes, _save="1")

    return write


def newest():
    return RecordRule.objects.latest("created_at")


def found_in(version, by):
    with translation.override("zh-hans"):
        return [finding.text for finding in before_signing(version, by=by)]


def test_every_shipped_rule_can_be_approved_and_is_the_same_once_stored(hospital):
    rules.sync(hospital)
    rules.sync(hospital)

    assert RecordRule.objects.filter(state="in_review").count() == len(shipped_rules())
    for row in RecordRule.objects.all():
        assert row.blockers() == []
        assert RecordRule.columns(row.rule) == RecordRule.columns(shipped_rules()[row.slug])
        assert set(row.limits) == set(wording.LIMITS.get(row.slug, ()))


def test_a_limit_applies_from_its_approval_until_it_is_retired(write, hospital, reviewer, doctor):
    def limits():
        return dict(Rulebook(rules.rules_in(hospital))["consultation"].limits)

    shipped = limits()
    assert not complaints(write("consultation", {"usual_0": "48", "urgent_0": ""}))
    assert limits() == shipped
    assert "Until a version is approved" in Visitor(reviewer).read(page_of(newest()))

    approve(newest(), by=reviewer)
    assert limits() == {Case.USUAL: Limit(48, "hours")}
    cited = Rulebook(rules.rules_in(hospital)).facts("consultation")[0].source
    assert sources.superseded([cited]) == {}

    retire(newest(), by=reviewer)
    assert limits() == shipped
    assert sources.superseded([cited]) == {cited: None}


def test_limits_that_make_no_sense_are_refused(write):
    for kind, typed, fault in (
        ("consultation", {"urgent_0": "2", "urgent_1": "days"}, "cannot allow more time"),
        ("progress", {"critical_0": ""}, "cannot allow more time"),
        ("stage_summary", {"usual_0": "0"}, "needs a limit above 0"),
    ):
        assert fault in complaints(write(kind, typed))
    assert not complaints(write("consultation", {"usual_0": "0", "usual_1": "days"}))


def test_a_card_says_whether_its_rule_is_approved_and_opens_only_at_home(
    hospital, in_force, doctor, outsider
):
    in_force("admission")
    book = Rulebook(rules.rules_in(hospital))
    ours, shipped = (book.facts(kind)[0].source for kind in ("admission", "discharge"))

    cards = sources.cards([ours, shipped], by=doctor)

    assert (len(cards[ours].cautions), len(cards[shipped].cautions)) == (0, 1)
    assert ours not in sources.cards([ours], by=outsider)


def test_a_template_adds_renames_and_reorders_for_its_department_alone(
    write, cardiology, hospital, reviewer, admit, settled, doctor
):
    stay = settled(admit(5).load)
    changes = SCORE | {"rows": ["3", "new", "0", "1", "2"], "rows-3-title_zh": "治疗安排"}
    assert not complaints(write("first_progress", changes, department=cardiology))
    settled(lambda: approve(newest(), by=reviewer))

    slots = sections_of("first_progress", cardiology, "zh")
    drafted = [
        {"field": t, "title": t, "text": text} for t, text in (WHOLE | {"其他": "甲"}).items()
    ]
    assert [(s["title"], s["text"]) for s in laid_out(drafted, slots)] == [
        ("治疗安排", "利尿。"),
        ("其他", "甲"),
        ("VTE评分", ""),
        *list(WHOLE.items())[:3],
    ]
    assert [slot.title for slot in sections_of("first_progress", hospital, "zh")] == list(WHOLE)
    version = stay.saved("first_progress", "首次病程记录", WHOLE, by=doctor)
    assert [text.partition("：")[2] for text in found_in(version, doctor)] == ["缺少“VTE评分”。"]
    # The hospital's note was written before the template, so it is not held to it.
    assert not Shortfall.objects.filter(kind="faulty").exists()
    settled(stay.wrote("首次病程记录", -0.1, "\n".join(map("：".join, WHOLE.items()))).load)
    assert "VTE评分" in Shortfall.objects.get(kind="faulty").texts["zh"]


def test_what_the_hospital_requires_later_reaches_an_older_template(write, cardiology, reviewer):
    write("first_progress", {}, department=cardiology)
    approve(newest(), by=reviewer)
    write("first_progress", SCORE | {"rows": [*"0123", "new"]})
    approve(newest(), by=reviewer)

    last = sections_of("first_progress", cardiology, "en")[-1]
    assert (last.title, last.is_required) == ("VTE评分", True)


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"rows-0-prompt_zh": "心肺未见异常"}, "reads as a normal finding"),
        ({"rows-0-prompt_en": "Lungs clear to auscultation."}, "reads as a normal finding"),
        ({"rows-0-prompt_zh": "写明心肺是否正常"}, ""),
        ({"rows": list("012")}, "requires “Plan”"),
        ({"rows-2-need": "optional"}, "requires “Differential diagnosis”"),
        ({"rows-0-title_en": "plan"}, "Two sections are called"),
        ({"rows-0-title_zh": "", "rows-0-title_en": "："}, "Give it a title"),
    ],
)
def test_a_template_fills_in_no_finding_and_waives_nothing(write, cardiology, changes, complaint):
    said = complaints(write("first_progress", changes, department=cardiology))

    assert complaint in said
    assert (
        RecordRule.objects.filter(department=cardiology).exists() == (not complaint) == (not said)
    )


def test_another_hospitals_department_cannot_be_chosen(write, outsider):
    theirs = outsider.organisation.departments.create(name="外科")

    assert "valid choice" in complaints(write("admission", {}, department=theirs))


def test_the_check_before_signing_reads_the_text_to_be_signed(admit, doctor, stranger):
    stay = admit(5).load()
    version = stay.saved("first_progress", "首次病程记录", WHOLE | {"鉴别诊断": ""}, by=doctor)

    day = timezone.localdate(timezone=doctor.organisation.zone)
    assert found_in(version, doctor) == [f"{day} 首次病程记录：缺少“鉴别诊断”。"]
    with pytest.raises(Absent):
        before_signing(version, by=stranger)
