"""A hospital's day on two web servers and two workers that share no disk, behind nginx with TLS."""

import json
import os
import signal
from threading import Event

import pytest
from django.core.files.storage import default_storage
from django.urls import reverse
from playwright.sync_api import expect

from agents.catalog.models import Skill
from agents.runs.models import Run
from governance.audit.chain import verify
from knowledge.library.models import Document
from portal.launcher.status import parts
from tests.browser import chromium_path, opened_tab, running_chromium, shown, unavailable
from tests.cluster import running_cluster
from tests.governance.gateway.test_in_a_browser import sign_in as sign_in_to_the_admin
from tests.journeys.test_discharge import RETOLD, ask_for_a_discharge_record, click, sign_in
from tests.portal.chart.pages.wards import bundle
from tests.portal.launcher.installation import eventually
from tests.scripted_model import Reply
from tests.uploads import PROTOCOL
from tests.ward import Chart, writes_course


@pytest.fixture
def cluster(transactional_db, skills, bucket):
    """Its own, which ends before any test that shares a worker begins."""
    if not chromium_path():
        unavailable("Browser tests need Chromium, and there is none on PATH.")
    started = running_cluster(bucket, COUNTERSIGN_EMBEDDING_MODEL="none")
    with started as cluster, shown(*cluster.logs):
        yield cluster


@pytest.fixture
def tab(cluster, console_errors):
    with running_chromium() as browser, opened_tab(browser, cluster.address, console_errors) as tab:
        yield tab


def test_a_day_on_four_machines(
    cluster, tab, doctor, it, reviewer, deployment, scripted_model, settings
):
    """One story, since the start takes as long as a hundred other tests."""
    assert_starting_together_offered_everything_once()
    assert_the_proxy_speaks_only_tls(cluster)
    add_a_library_document(tab, it, reviewer)
    sign_in(tab, doctor)
    upload_a_chart(tab)
    search_on_both_web_servers(tab)
    watch_a_draft_stream(tab, cluster, scripted_model)
    assert len(set(cluster.requests_by_server()) - {"-"}) == 2
    assert_status_tells_of(web=2, workers=2)

    for name in ("web-1", "worker-1"):
        os.killpg(cluster.crew.process(name).pid, signal.SIGKILL)
    eventually(lambda: not (cluster.crew.runs("web-1") or cluster.crew.runs("worker-1")))
    sign(tab)
    assert_status_tells_of(web=1, workers=1)
    assert not list(cluster.crew.folder.glob("*/files"))
    assert "warfarin" not in cluster.access_log.lower()
    settings.AUDIT_CHECKPOINTS = cluster.crew.folder / "web-2" / "checkpoints"
    eventually(lambda: verify().checkpoint.position)
    assert verify().damage is None


def assert_starting_together_offered_everything_once():
    for offered in (Skill.objects.all(), Document.objects.filter(is_starter=True)):
        assert len(offered) > 3
        assert {each.number for each in offered} == {1}
    names = list(Document.objects.values_list("file_name", flat=True))
    assert len(names) == len(set(names))


def assert_the_proxy_speaks_only_tls(cluster):
    with cluster.client() as client:
        health = client.get("/health")
        assert health.json() == {"database": True, "redis": True, "files": True, "worker": True}
        assert "max-age" in health.headers["Strict-Transport-Security"]
        assert client.get(cluster.plain_address).headers["Location"].startswith("https://")


def add_a_library_document(tab, it, reviewer):
    file = {"name": "warfarin.md", "mimeType": "text/plain", "buffer": PROTOCOL.encode()}
    sign_in_to_the_admin(tab, it)
    tab.goto(reverse("admin:library_document_add"))
    tab.get_by_label("Files").set_input_files(file)
    click(tab, "Save and submit for review")
    expect(tab.get_by_text("Finished: 1 of 1. With a fault: 0.")).to_be_visible()
    click(tab, "Log out")

    sign_in_to_the_admin(tab, reviewer)
    document = Document.objects.get(file_name="warfarin.md")
    tab.goto(reverse("admin:library_document_change", args=[document.id]))
    expect(tab.frame_locator("iframe").get_by_text("Give 5 mg")).to_be_visible()
    for _each_web_server in range(2):
        assert tab.request.get(tab.url.replace("/change/", "/download/")).text() == PROTOCOL
    click(tab, "Approve")
    expect(tab.get_by_text("is now “Approved”")).to_be_visible()


def upload_a_chart(tab):
    resources = list(Chart("A001", "王建国", None, None).resources.values())
    file = {"name": "ward.json", "mimeType": "application/json", "buffer": bundle(resources)}
    tab.get_by_role("link", name="Import", exact=True).click()
    tab.get_by_label("FHIR R4 files").set_input_files(file)
    click(tab, "Import")
    expect(tab.get_by_role("link", name="王建国")).to_be_visible()
    eventually(lambda: default_storage.listdir("uploads") == ([], []))


def search_on_both_web_servers(tab):
    tab.goto("/library/")
    tab.get_by_role("searchbox").fill("warfarin")
    tab.keyboard.press("Enter")
    expect(tab.locator(".hit").first).to_contain_text("Warfarin on the ward")
    for _each_web_server in range(2):
        assert "Warfarin on the ward" in tab.request.get(tab.url).text()


def watch_a_draft_stream(tab, cluster, scripted_model):
    finish, writes = Event(), writes_course((RETOLD, "3.1"), ("已予华法林抗凝。", "3.1"))
    scripted_model.reply = lambda request: Reply(json.dumps(writes(request)), wait_for=finish)
    with tab.expect_request(lambda request: request.resource_type == "eventsource") as stream:
        ask_for_a_discharge_record(tab, "王建国")
    expect(tab.locator("[data-field=course].paragraph .supported")).to_have_text(RETOLD)
    with cluster.client() as client:
        client.cookies = {each["name"]: each["value"] for each in tab.context.cookies()}
        with client.stream("GET", stream.value.url, timeout=10) as events:
            assert next(events.iter_lines()) == "data: changed"
    assert Run.objects.get().state == "running"
    finish.set()
    expect(tab.locator("#draft")).to_have_attribute("data-state", "succeeded")


def sign(tab):
    click(tab, "Adopt all")
    click(tab, "Save and go to signing")
    tab.get_by_label("I have checked these").check()
    click(tab, "Sign this version")
    expect(tab.get_by_text("Signed by doctor")).to_be_visible()


def assert_status_tells_of(*, web, workers):
    found = parts()
    assert not [part for part in found if part.is_needed and part.fault]
    for kind, count in (("Web server ", web), ("Worker ", workers)):
        assert [part.fault for part in found if part.name.startswith(kind)] == [""] * count
