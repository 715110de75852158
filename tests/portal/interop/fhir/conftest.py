from threading import Thread

import pytest

from portal.interop.fhir import client
from tests.portal.interop.fhir.faulty_server import FaultyServer
from tests.portal.interop.fhir.sources import a_source


def _serving():
    with FaultyServer() as server:
        Thread(target=server.serve_forever, args=[0.005], daemon=True).start()
        yield server
        server.shutdown()


ehr = pytest.fixture(name="ehr")(_serving)
elsewhere = pytest.fixture(name="elsewhere")(_serving)


@pytest.fixture(autouse=True)
def pauses(monkeypatch, settings):
    """The client's waits, which are noted in place of being waited."""
    settings.LANGUAGE_CODE = "en"
    monkeypatch.setattr(client, "sleep", (noted := []).append)
    return noted


@pytest.fixture
def source(hospital, ehr):
    return a_source(hospital, address=ehr.base, types=["Patient", "Observation"])
