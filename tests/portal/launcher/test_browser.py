"""The fixtures that run the product are real, and notice what they promise to."""

import pytest
from django.contrib.contenttypes.models import ContentType
from playwright.sync_api import expect

from governance.audit.models import Act, Event
from governance.subjects.models import Patient


def test_a_person_made_in_the_test_signs_in_on_the_site(page, it):
    it.set_password("a test password")
    it.save()
    page.goto("/login/")
    page.locator("[name=username]").fill("it")
    page.locator("[name=password]").fill("a test password")
    page.locator("[name=password]").press("Enter")
    expect(page).to_have_url("/admin/")
    assert Event.objects.filter(act=Act.SIGNED_IN, actor=it).exists()


def test_a_breach_of_the_content_security_policy_is_noticed(page, console_errors):
    page.goto("/login/")
    with page.expect_console_message():
        page.evaluate("document.body.setAttribute('style', 'color: red')")
    assert "Content Security Policy" in console_errors.pop()


@pytest.fixture(scope="module")
def ids_seen():
    return set()


@pytest.mark.parametrize("turn", [1, 2])
def test_ids_that_a_running_process_caches_survive_between_tests(worker, ids_seen, turn):
    ids_seen.add(ContentType.objects.get(app_label="subjects", model=Patient._meta.model_name).id)
    assert len(ids_seen) == 1


def test_health_needs_no_login(page):
    reply = page.request.get("/health")
    assert reply.status == 200
    assert reply.json() == {"database": True, "redis": True, "files": True, "worker": True}
