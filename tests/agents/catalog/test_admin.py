from dataclasses import replace

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from agents.catalog.forms.controls import MOST_ROWS
from agents.catalog.functions import functions
from agents.catalog.models import Skill, Team
from agents.teams.definition import Field, Read
from governance.approval.actions import approve, propose, submit
from knowledge.facts import Text
from tests.admin_pages import Visitor, page_of, text_of
from tests.agents.catalog.pages import (
    ALLERGIES,
    HANDOVER,
    NEW_SKILL,
    NEW_TEAM,
    SHIPPED,
    complaints,
    drafted,
    send,
    values_in,
)

WORDS = st.text('a<>&"诊', min_size=1, max_size=5)
TEXTS = st.builds(Text, WORDS, WORDS)
READS = st.one_of(
    st.builds(Read, st.sampled_from(["patient", "notes", "gone"]), critical=st.booleans()),
    st.builds(
        Read,
        st.just("medicines"),
        st.just("history"),
        st.none() | st.integers(0, 999),
        st.permutations(["home", "discharge", "given"]).map(tuple),
    ),
    st.builds(Read, st.just("library_search"), categories=st.just(("label",)), question=WORDS),
    st.builds(Read, st.just("library_read"), passages=st.just(("p1", "p2"))),
)
NAMES = st.lists(st.sampled_from([*functions(), "gone"]), max_size=3, unique=True).map(tuple)
FIELDS = st.builds(
    Field,
    name=st.sampled_from("abc"),
    title=TEXTS,
    compute=NAMES,
    listed=st.booleans(),
    task=st.none() | TEXTS,
    judgement=st.booleans(),
    max_sentences=st.integers(1, 50),
)


@pytest.fixture
def skill(hospital, reviewer):
    submit(shipped := drafted(HANDOVER, hospital), by=hospital)
    approve(shipped, by=reviewer)
    return shipped


# Between them: variants, slots, dictation, narrowed reads, no document, and the hospital's rules.
@pytest.mark.parametrize(
    "slug", ["daily-progress-note", "pre-visit-brief", "timeliness-check", "prescription-review"]
)
def test_a_shipped_assistant_passes_through_the_form_unchanged(slug, hospital, it):
    assistant = SHIPPED[slug]
    send(Visitor(it), f"{NEW_SKILL}?from={drafted(assistant, hospital).id}")
    assert Skill.objects.get(number=2, state="in_review").assistant == assistant


@settings(
    max_examples=5,
    phases=[Phase.generate],
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(scope=st.lists(READS, max_size=4), fields=st.lists(FIELDS, max_size=2), compute=NAMES)
def test_any_draft_passes_through_the_form_unchanged(it, scope, fields, compute):
    assistant = replace(
        HANDOVER, scope=tuple(scope), fields=tuple(fields), compute=compute, settings={"k": 1.5}
    )
    draft = drafted(assistant, it)
    assert send(Visitor(it), page_of(draft), button="_draft").redirect_chain
    assert Skill.objects.get(id=draft.id).assistant == assistant


def test_new_fields_are_named_and_kept_in_the_pages_order(skill, it):
    new = {"outputs": ["x", "0", "y", "empty"], "outputs-empty-max_sentences": 6}
    for key in "xy":
        entered = {"title_zh": "年龄", "title_en": "Allergies", "compute": "age_and_sex"}
        new |= {f"outputs-{key}-{k}": v for k, v in (entered | {"max_sentences": 6}).items()}
    send(Visitor(it), f"{NEW_SKILL}?from={skill.id}", new | {"outputs-y-title_en": "Age & sex"})
    fields = Skill.objects.get(number=2).assistant.fields
    assert [field.name for field in fields] == ["field_1", "allergies", "age_sex"]


def test_a_copy_is_the_first_version_of_a_new_name(skill, it):
    visitor, path = Visitor(it), f"{NEW_SKILL}?from={skill.id}&copy"
    assert "in use" in complaints(send(visitor, path, {"slug": "handover"}))
    assert "names other work" in complaints(send(visitor, path, {"slug": "library"}, "_draft"))
    send(visitor, path, {"slug": "nights"})
    assert Skill.objects.get(slug="nights", number=1).assistant == replace(HANDOVER, slug="nights")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"scope-1-within": "encounter"}, "needs a read of: Allergies (This and earlier ones)"),
        ({"scope-1-days": "-1"}, "greater than or equal to 0"),
        ({"scope-1-tool": "a\0b"}, "Null characters"),
        ({"compute": ["a\0b"]}, "Choose from the list"),
        ({"scope": list(map(str, range(MOST_ROWS * 2)))}, "at most 50"),
    ],
)
def test_a_refused_form_says_why_and_keeps_what_was_typed(skill, it, changes, cause):
    typed = {"outputs-0-title_zh": ["<过敏>"], "purpose_en": ["Mine"]}
    page = send(Visitor(it), f"{NEW_SKILL}?from={skill.id}", typed | changes)
    assert cause in complaints(page)
    assert typed.items() <= values_in(page).items()
    assert not Skill.objects.filter(number=2).exists()


def test_a_half_written_draft_is_kept_with_its_blockers(it):
    page = send(Visitor(it), NEW_SKILL, {"slug": "begun", "title_zh": "还没写完"}, "_draft")
    assert "Add at least one output field" in complaints(page)
    assert page_of(Skill.objects.get(state="draft")) in Visitor(it).read("/admin/catalog/skill/")


def test_a_reviewer_sees_what_changed_in_the_words_of_the_form(skill, it, reviewer):
    changes = {
        "instructions_zh": f"{skill.instructions_zh}不写缩写。".replace("\n", "\r\n"),
        "outputs-0-compute": ["allergy_history", "age_and_sex"],
        "scope-0-within": "history",
        "scope-0-days": "30",
        "slug": "renamed",
    }
    send(Visitor(it), f"{NEW_SKILL}?from={skill.id}", changes)
    page = Visitor(reviewer).read(page_of(Skill.objects.get(slug="handover", number=2)))
    assert "<ins>不写缩写。</ins>" in page
    assert "Age and sex. Needs: Patient" in page
    assert "back 30 days" in page
    assert (page.count(">Changed<"), "age_and_sex" in page) == (3, False)


def test_a_setting_takes_a_finite_number_and_the_reviewer_sees_the_change(hospital, it, reviewer):
    shipped = SHIPPED["heart-failure-therapy"]
    submit(skill := drafted(shipped, hospital), by=hospital)
    approve(skill, by=reviewer)
    visitor, path = Visitor(it), f"{NEW_SKILL}?from={skill.id}"
    form, name = values_in(visitor.get(path)), "settings-potassium_to_go_on"
    for wrong in ("nan", "-inf", "1e999", "1e9", "high", ""):
        page = visitor.post(path, **form | {name: wrong, "_draft": "1"})
        assert "Correct what is marked below" in complaints(page)
    assert Skill.objects.count() == 1

    visitor.post(path, **form | {name: "5.8", "settings-invented": "1", "_save": "1"})
    new = Skill.objects.get(number=2, state="in_review")
    assert new.assistant.settings == shipped.settings | {"potassium_to_go_on": 5.8}
    page = Visitor(reviewer).read(page_of(new))
    assert page.count(">Changed<") == 1
    assert "<del>5.5</del><ins>5.8</ins>" in page.partition("Limit: potassium_to_go_on")[2]


def test_a_new_team(skills, it, reviewer):
    team = {
        "slug": "round",
        "title_zh": "查房",
        "title_en": "Round",
        "steps": ["0", "empty", "last"],
        "steps-0-members": ["pre-visit-brief", ""],
        "steps-last-members": ["outpatient-note", "discharge-record"],
        "lead": "discharge-record",
        "optional": ["pre-visit-brief"],
    }
    page = send(Visitor(it), NEW_TEAM, team | {"slug": "pre-visit-brief"})
    assert "names other work" in complaints(page)
    send(Visitor(it), NEW_TEAM, team)
    saved = Team.objects.get(slug="round", state="in_review")
    assert saved.stages == [["pre-visit-brief"], ["outpatient-note", "discharge-record"]]
    assert (saved.lead, saved.optional) == ("discharge-record", ["pre-visit-brief"])
    send(Visitor(it), f"{NEW_TEAM}?from={saved.id}", {"optional": []})
    approve(saved, by=reviewer)
    page = Visitor(reviewer).read(page_of(Team.objects.get(slug="round", number=2)))
    assert page.count(">Changed<") == 1
    assert "<del>Pre-visit brief (pre-visit-brief)</del>" in page


def test_retiring_a_member_says_which_teams_it_stops(skill, it, reviewer):
    team = Team(slug="ward", title_zh="病区", title_en="Ward", stages=[["handover"]])
    approve(propose(team, by=it), by=reviewer)
    visitor = Visitor(it)
    assert "If it is retired, these teams cannot run: Ward." in visitor.read(page_of(skill))
    after = visitor.post(page_of(skill, "decide"), decision="retire")
    assert "cannot run until a new version is approved: Ward." in text_of(after)
    assert "until these have an approved version: handover." in visitor.read(page_of(team))


def test_a_removed_field_is_shown_as_removed(skill, it, reviewer):
    other = replace(ALLERGIES, name="who", title=Text("患者", "Who"), compute=("age_and_sex",))
    page = Visitor(reviewer).read(page_of(drafted(replace(HANDOVER, fields=(other,)), it)))
    assert "<del>过敏史 / Allergies\n• Allergies, or that none" in page
