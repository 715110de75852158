from governance.approval.models import State
from portal.interop.hl7 import launching
from portal.interop.hl7.launching import OnDemand
from portal.launcher.crew import Crew
from portal.launcher.ports import LOOPBACK
from tests.portal.interop.hl7.samples import a_sender


def test_serve_has_a_listener_only_for_a_link_in_force(hospital, monkeypatch):
    started = []
    monkeypatch.setattr(launching, "LOOK_SECONDS", 0)
    monkeypatch.setattr(launching.connection, "close", lambda: None)
    monkeypatch.setattr(Crew, "_spawn", lambda _crew, program: started.append(program.command))
    crew = Crew("test-mllp")
    listener = OnDemand(crew, LOOPBACK)
    a_sender(hospital, slug="draft")
    listener.tend()
    assert not started
    a_sender(hospital, state=State.APPROVED)
    listener.tend()
    assert (started[0][-3:], crew.programs) == (
        ["mllp", f"--host={LOOPBACK}", "--while-needed"],
        {},
    )
