"""The running product for tests: a Celery worker, the web server, a browser and the local model.

The programs last for the session and see the test database, so their tests commit (the fixtures
ask for `transactional_db`) and come last. The plain functions serve the benchmarks too.
"""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import replace

import httpx
import pytest
from django.core.management import CommandError
from django.test import Client
from playwright.sync_api import sync_playwright

from portal.launcher import ports, programs
from portal.launcher.crew import Crew
from portal.launcher.ollama import Ollama
from portal.launcher.weights import STAND_IN, Weights

ON_A_CLUSTER = bool(os.environ.get("COUNTERSIGN_TEST_CLUSTER"))  # See `tests/cluster.py`.
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@contextmanager
def running_worker():
    with Crew("test-worker") as crew:
        crew.start(program := programs.worker())
        yield program


@contextmanager
def running_site():
    """Yields the address, with no closing slash."""
    with Crew("test-site") as crew:
        port = crew.port("web")
        crew.start(programs.web(ports.LOOPBACK, port))
        yield f"http://{ports.LOOPBACK}:{port}"


@contextmanager
def running_local_model(weights=STAND_IN):
    """Yields a `Served`: `base_url`, `model` and `context_tokens`."""
    # On a thread, as in the product: the installer's event loop cannot share Playwright's.
    with Crew("test-model") as crew, ThreadPoolExecutor(1) as thread:
        yield thread.submit(lambda: Ollama(crew).serve(weights, lambda *_: None)).result()


def chromium_path():
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def running_chromium():
    # Playwright's event loop makes Django take this thread for an asynchronous one.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=QUIET)
        yield browser
        browser.close()


def unavailable(why):
    """Skip, unless COUNTERSIGN_TEST_ALL says that this machine must run everything."""
    if os.environ.get("COUNTERSIGN_TEST_ALL"):
        pytest.fail(why, pytrace=False)
    pytest.skip(why)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Once a worker runs, it would take the tasks of tests that expect none.

    Whole installations take longest, so they come first and leave no core idle at the end.
    """

    def place(item):
        uses = item.fixturenames
        return "worker" in uses, "page" in uses, "installation" not in uses

    if ON_A_CLUSTER:  # To the others it makes no difference.
        items[:] = [item for item in items if "worker" in item.fixturenames]
    items.sort(key=place)


@pytest.fixture(scope="session")
def _worker(django_db_setup, redis_server, request):
    """Yields the logs to show."""
    if ON_A_CLUSTER:
        yield request.getfixturevalue("_cluster").logs
        return
    with running_worker() as program:
        yield [program.log]


@pytest.fixture
def worker(_worker, transactional_db):
    with shown(*_worker):
        yield _worker


@pytest.fixture(scope="session")
def _site(_worker, request):
    """Yields the address, and any more logs to show."""
    if ON_A_CLUSTER:
        yield [request.getfixturevalue("_cluster").address]
        return
    with running_site() as address:
        yield [address, _worker[0].with_name("web.log")]


@pytest.fixture
def site(_site, worker):
    address, *logs = _site
    with shown(*logs):
        yield address


@pytest.fixture(scope="session")
def _chromium():
    if not chromium_path():
        unavailable("Browser tests need Chromium, and there is none on PATH.")
    with running_chromium() as browser:
        yield browser


@pytest.fixture
def console_errors():
    """What the browser has complained of. A test that expects a complaint removes it."""
    return []


@pytest.fixture
def page(_chromium, site, console_errors):
    """An English browser tab in which `page.goto("/login/")` reaches the site."""
    with opened_tab(_chromium, site, console_errors) as tab:
        yield tab


@contextmanager
def opened_tab(browser, site, console_errors):
    context = browser.new_context(base_url=site, locale="en-GB", ignore_https_errors=True)
    context.set_default_timeout(20_000)
    # Chromium reports a breach of the Content-Security-Policy as a console error.
    context.on("console", lambda m: console_errors.append(m.text) if m.type == "error" else None)
    context.on("weberror", lambda thrown: console_errors.append(str(thrown.error)))
    yield context.new_page()
    errors = list(console_errors)
    # Closing a context has no time limit, and can hang. The browser's own end takes them all.
    for tab in context.pages:
        tab.on("dialog", lambda dialog: dialog.accept())
        tab.goto("about:blank")
    assert not errors, "The browser reported errors."


def sign_in_at_once(page, site, user):
    """With no visit to the sign-in page."""
    (client := Client()).force_login(user)
    session = client.cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": site}])


@pytest.fixture(scope="session")
def local_model():
    try:
        with running_local_model() as model, _on_one_thread(model) as frugal:
            yield frugal
    except CommandError as error:
        unavailable(str(error))


@contextmanager
def _on_one_thread(served):
    """Its threads spin until all are done, which wastes the cores where other tests want one."""
    name = f"{served.model}-{os.getpid()}"
    api = served.base_url.replace("/v1", "/api/")
    recipe = {"model": name, "from": served.model, "parameters": {"num_thread": 1}}
    with httpx.Client(base_url=api, trust_env=False, timeout=600) as ollama:
        ollama.post("create", json=recipe).raise_for_status()
        yield replace(served, model=name)
        ollama.request("DELETE", "delete", json={"model": name})


@pytest.fixture(scope="session")
def local_embedding_model():
    """The real model's name and length, once it is in the cache."""
    from governance.gateway.in_process import DEFAULTS
    from governance.gateway.jobs import Job
    from portal.launcher.encoders import install

    try:
        return install(Weights(DEFAULTS[Job.EMBEDDING]), Job.EMBEDDING, lambda *_: None)
    except CommandError as error:
        return unavailable(str(error))


@pytest.fixture
def local_embedder(local_embedding_model, hospital, reviewer, monkeypatch):
    """The hospital's approved deployment of the real model."""
    from governance.approval.actions import approve
    from portal.launcher.encoders import propose

    monkeypatch.delenv("COUNTERSIGN_EMBEDDING_MODEL", raising=False)
    approve(deployment := propose(hospital), by=reviewer)
    return deployment


@contextmanager
def shown(*logs):
    """Print what programs log during a test, which pytest shows if the test fails."""
    with ExitStack() as stack:
        for log in logs:
            (file := stack.enter_context(log.open())).seek(0, os.SEEK_END)
            stack.callback(lambda file=file: print(file.read(), end=""))
        yield
