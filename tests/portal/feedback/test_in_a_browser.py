from playwright.sync_api import expect

from portal.feedback.models import Objection, Rating, Score
from portal.feedback.usage.counting import sweep
from tests.journeys.test_builder import sign_in


def test_a_doctors_clicks_reach_the_reviewer_and_the_dashboard(page, ask, doctor, chief, it):
    run = ask()
    sign_in(page, doctor)
    page.goto(f"/patients/{run.grant.patient_id}/runs/{run.id}/")
    course = page.locator(".paragraph[data-field=course]")
    course.get_by_text("Disagree").click()
    course.get_by_role("button", name="Leaves something out").click()
    expect(page.locator("#objections")).to_contain_text("Leaves something out")
    page.get_by_role("button", name="Take back").click()
    expect(page.locator("#objections")).to_be_empty()
    page.get_by_text("Disagree with this sentence").click()
    page.locator("#evidence").get_by_label("Comment").fill("年龄不对")
    page.locator("#evidence").get_by_role("button", name="Factually wrong").click()
    expect(page.locator("#objections")).to_contain_text("年龄不对")
    page.get_by_role("button", name="Partly helpful").click()
    expect(page.get_by_role("button", name="Partly helpful", pressed=True)).to_be_visible()
    assert (Rating.objects.get().value, Objection.objects.get().reason) == ("partly", "wrong")

    sign_in(page, chief)
    page.goto("/quality/")
    page.get_by_role("link", name="Discharge record v1").click()
    page.get_by_text("患者无气促").first.click()
    expect(page.locator("#evidence")).to_contain_text("日常病程记录")
    for name, points in {"Accuracy": "4", "Completeness": "5"}.items():
        page.get_by_role("group", name=name).get_by_label(points).check()
    page.get_by_role("button", name="Save the score").click()
    expect(page.get_by_text("Scored (1)")).to_be_visible()
    assert Score.objects.get().corrections == {}

    sweep()
    sign_in(page, it)
    page.goto("/admin/feedback/day/")
    expect(page.locator(".figure", has_text="Vetoes and overrides")).to_contain_text("100.0% 1/1")
    assert "年龄不对" not in page.content()
