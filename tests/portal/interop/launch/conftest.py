import pytest
from django.test import Client

from portal.interop.launch.models import SmartLaunch
from tests.portal.interop.launch.doors import MRN, RecordSystem, in_force
from tests.portal.signin.outside.provider import CLIENT


@pytest.fixture
def browser():
    return Client(headers={"Accept-Language": "en"})


@pytest.fixture
def stay(chart):
    """The earlier of two, so that the chart would not open at it by itself."""
    number = [{"system": "urn:test:visit", "value": "住01"}]
    chart.resources["stay"] |= {"identifier": number, "type": [{"text": "住院"}]}
    chart.put("Encounter", "later", status="in-progress", period={"start": "2026-06-01"})
    return chart.load().patient.encounters.earliest("start")


@pytest.fixture
def system():
    with RecordSystem() as system:
        system.hold("Patient", "p7", identifier=[{"system": MRN, "value": "A001"}])
        system.hold("Encounter", "e7", identifier=[{"system": "urn:test:visit", "value": "住01"}])
        yield system


@pytest.fixture
def approve_smart(system, reviewer):
    def approved(**fields):
        usual = {"address": system.base, "client": CLIENT, "issuer": MRN, "signs_in": True}
        return in_force(SmartLaunch(slug="ehr", title="EHR", **usual | fields), reviewer)

    return approved
