"""A skill text that was made worse on purpose is stopped at the gate, in a real browser."""

from playwright.sync_api import expect

from agents.catalog.models import Skill
from tests.admin_pages import page_of
from tests.journeys.test_builder import sign_in
from tests.journeys.test_discharge import click
from tests.portal.releases.suites import BRIEFER, SLUG, approve_cases, obeys


def submit(page, author, live, line):
    sign_in(page, author)
    page.goto(page_of(live))
    page.get_by_role("link", name="New version from this one").click()
    page.get_by_label("Instructions in English").fill(f"{live.instructions_en}\n{line}")
    click(page, "Save and submit for review")
    expect(page.locator(".review ins")).to_contain_text(line)


def evaluate(page, reviewer, outcome):
    sign_in(page, reviewer)
    page.reload()
    expect(page.get_by_role("button", name="Approve", exact=True)).to_have_count(0)
    click(page, "Evaluate")
    expect(page.locator("[data-outcome]")).to_have_attribute(
        "data-outcome", outcome, timeout=60_000
    )


def test_a_worse_skill_is_stopped_and_a_sound_one_is_released(
    page, skills, it, reviewer, deployment, scripted_model
):
    scripted_model.reply, live = obeys, Skill.objects.get(slug=SLUG)
    approve_cases(reviewer, "trap-en")
    submit(page, it, live, BRIEFER)
    evaluate(page, reviewer, "regressed")
    expect(page.locator(".losses")).to_contain_text("safety fact “Stopped spironolactone”")
    expect(page.locator("[data-measure=omitted] td").nth(1)).to_have_text("0%")
    page.get_by_role("link", name=f"{SLUG}-trap-en").click()
    before, after = page.locator(".sides > div").all()[:2]
    expect(before).to_contain_text("spironolactone")
    expect(after).not_to_contain_text("spironolactone")

    page.get_by_role("link", name=f"{SLUG} v2").click()
    expect(page.get_by_role("button", name="Approve", exact=True)).to_have_count(0)
    page.goto("/admin/")
    page.get_by_label(f"{SLUG} v2").check()
    click(page, "Approve the selected versions")
    expect(page.locator(".messagelist")).to_contain_text("found a regression")
    assert Skill.objects.get(slug=SLUG, state="approved") == live

    submit(page, it, live, "Write plainly.")
    evaluate(page, reviewer, "passed")
    page.get_by_role("link", name="Back to the review").click()
    click(page, "Approve")
    expect(page.locator(".messagelist")).to_be_visible()
    assert Skill.objects.get(slug=SLUG, state="approved").number == 3
