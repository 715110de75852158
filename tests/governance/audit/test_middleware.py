from ipaddress import ip_network

from governance.audit import actions as audit
from governance.audit.models import Act, Event
from tests.portal.chart.pages.wards import admit, as_, patient  # noqa: F401
from tests.scripted_model import deploy


def circumstances(event):
    return event.account, event.basis, event.purpose, event.channel, event.address


def test_a_read_says_why_and_from_where(as_, doctor, patient, settings):  # noqa: F811
    for proxies in ([], [ip_network("127.0.0.1")]):
        settings.PROXIES = proxies
        as_(doctor).get(f"/patients/{patient.id}/", headers={"X-Forwarded-For": "192.0.2.7"})
    assert list(map(circumstances, Event.objects.filter(act=Act.CHART_READ).order_by("id"))) == [
        ("doctor", "care_team", "chart:patient", "page", address)
        for address in ("127.0.0.1", "192.0.2.7")
    ]
    afterwards = audit.record(Act.SIGNED_OUT, by=doctor)
    assert (afterwards.channel, afterwards.purpose) == ("command", "")


def test_what_a_run_reads_says_why(run):
    done = run()
    events = Event.objects.filter(act__in=[Act.TOOL_CALLED, Act.MODEL_CALLED])
    assert {circumstances(event)[:4] for event in events} == {
        ("doctor", "care_team", done.grant.purpose, "worker")
    }


def test_what_the_data_boundary_refuses_is_on_record(run, scripted_model, hospital, reviewer):
    deploy(scripted_model, hospital, reviewer, is_outside=True)
    patient_id = run().grant.patient_id
    assert Event.objects.filter(act=Act.REFUSED, patient=patient_id, detail__code="no_policy")
    assert scripted_model.requests == []


def test_what_django_refuses_by_itself_is_on_record_once(as_, doctor, reviewer):  # noqa: F811
    as_(doctor).get("/admin/")
    as_(doctor).get("/favicon.ico")
    as_(reviewer).get("/admin/accounts/user/add/")
    refusals = Event.objects.filter(act=Act.REFUSED).order_by("id")
    assert [(each.account, each.purpose) for each in refusals] == [
        ("doctor", "admin:index"),
        ("reviewer", "admin:accounts_user_add"),
    ]
