"""How little it takes to get from a patient's page to a record: by mouse, and with none."""

import re

from playwright.sync_api import expect

from portal.documents.models import Version
from tests.browser import sign_in_at_once


def test_three_clicks_lead_from_a_patient_to_a_saved_draft(page, site, skills, chart, doctor):
    sign_in_at_once(page, site, doctor)
    page.goto(f"/patients/{chart.patient.id}/")
    for name in ("Discharge record", "Adopt all", "Save"):
        button = page.get_by_role("button", name=name, exact=True).first
        expect(button).to_be_in_viewport()
        button.click()
    expect(page.get_by_text("Saved as version 1")).to_be_visible()
    assert Version.objects.get().lines.filter(text__contains="3.1 mmol/L").exists()


def tab_to(page, control, key="Tab"):
    for _ in range(20):
        if control.evaluate("control => control === document.activeElement"):
            return
        page.keyboard.press(key)
    raise AssertionError(f"{control} is over 20 presses away.")


def test_the_keyboard_alone_reviews_saves_and_signs(page, site, skills, chart, doctor):
    sign_in_at_once(page, site, doctor)
    page.goto(f"/patients/{chart.patient.id}/")
    keys, evidence = page.keyboard, page.locator("#evidence")
    keys.press("Tab")
    keys.press("Enter")
    tab_to(page, page.locator("#fitting").get_by_role("button", name="Discharge record"))
    keys.press("Enter")
    expect(page.locator("#draft[data-finished]")).to_be_visible()

    sentences = page.locator(".sentences .sentence")
    potassium = page.locator("[data-field=results] .sentence", has_text="3.1 mmol/L").first
    for _ in range(sentences.all_inner_texts().index(potassium.inner_text()) + 1):
        keys.press("j")
    expect(evidence.locator(".chosen > p")).to_have_text(potassium.inner_text())
    expect(evidence.locator(".source").first).to_contain_text("血钾")
    keys.press("e")
    keys.press("Tab")
    expect(evidence.get_by_role("button", name="Add to the editor")).to_be_focused()
    keys.press("e")
    expect(potassium).to_be_focused()

    keys.press("a")
    expect(page.locator("#text-results")).to_have_value(re.compile("3.1 mmol/L"))
    expect(page.locator("#text-course")).to_be_empty()
    keys.press("Control+s")
    expect(page.get_by_text("Saved as version 1")).to_be_visible()
    page.wait_for_load_state()
    keys.press("Shift+A")
    expect(page.locator("#text-course")).not_to_be_empty()
    keys.press("j")
    keys.press("Control+Enter")

    expect(page.get_by_text("Not signed")).to_be_visible()
    keys.press("Tab")
    keys.press("Enter")
    tab_to(page, page.get_by_label("I have checked these"))
    keys.press("Space")
    tab_to(page, page.get_by_role("button", name="Sign this version"), "Shift+Tab")
    keys.press("Enter")
    expect(page.get_by_text("Signed by doctor")).to_be_visible()
    assert Version.objects.get(number=2).signature.signer == doctor
