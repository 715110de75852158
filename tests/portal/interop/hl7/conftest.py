import hl7
import pytest

from governance.approval.models import State
from knowledge.facts import Kind
from portal.chart.current import Chart
from portal.interop.hl7.receiving import receive
from tests.portal.interop.hl7.samples import a_sender


@pytest.fixture
def link(hospital):
    return a_sender(hospital, state=State.APPROVED)


@pytest.fixture
def send(link):
    """Sends messages that must each be acknowledged with `code`. Gives the last answer's MSA."""

    def send(*messages, code="AA", encoding="utf-8"):
        for each in messages:
            (answer,) = receive(link, each.encode(encoding))
            msa = hl7.parse(answer.decode(encoding)).segment("MSA")
            assert str(msa[1]) == code, answer.decode(encoding)
        return str(msa)

    return send


@pytest.fixture
def facts(hospital):
    def facts(kind=Kind.OBSERVATION, number="1001"):
        patient = hospital.patients.get(record_number=number)
        return Chart(patient.chart_id, hospital.zone).of([kind])

    return facts
