from playwright.sync_api import expect

from portal.signin.models import Session
from tests.portal.signin.conftest import PASSWORD


def sign_in(page, username):
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    page.get_by_role("button", name="Sign out").wait_for()


def test_the_idle_timeout_clears_the_screen_and_loses_no_text(page, doctor, nurse):
    nurse.set_password(PASSWORD)
    nurse.save()
    page.clock.install()
    page.goto("/account/tokens/new/")
    sign_in(page, "doctor")
    (typed := page.get_by_label("What it is for")).fill("half a sentence")
    page.get_by_label("Check claims").check()
    with page.expect_response(lambda reply: reply.request.method == "POST" and reply.ok):
        page.clock.fast_forward("02:00")  # Typing keeps the session alive.
    (other := page.context.new_page()).goto("/library/")

    Session.objects.all().delete()
    page.clock.fast_forward("15:00")
    expect(page.get_by_role("heading", name="You have been signed out")).to_be_visible()
    page.keyboard.press("Escape")
    expect(typed).to_be_hidden()
    expect(other).to_have_url("/login/?next=%2Flibrary%2F")  # Nothing was typed there.

    for username, is_shown in [("nurse", False), ("doctor", True)]:
        other.goto("/login/")
        sign_in(other, username)
        with page.expect_response("/session/"):
            page.evaluate("dispatchEvent(new Event('focus'))")
        expect(typed).to_be_visible(visible=is_shown)
    page.get_by_role("button", name="Make the token").click()
    expect(page.locator("#token")).to_be_visible()
    assert doctor.tokens.get().name == "half a sentence"
