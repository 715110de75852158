from datetime import timedelta
from uuid import uuid4

from django.utils import timezone

from governance.accounts.models import Role
from governance.audit.models import Act, Event
from portal.compliance.actions import close
from portal.compliance.volume.tallying import catch_up
from tests.people import hire
from tests.portal.chart.pages.wards import text_of


def opens(person, count, days_ago=0, times=1):
    about = {"organisation": person.organisation, "actor": person, "act": Act.CHART_READ}
    at = timezone.now() - timedelta(days_ago)
    patients = [uuid4() for _ in range(count)] * times
    Event.objects.bulk_create(Event(**about, at=at, patient_id=each) for each in patients)


def alerts(hospital):
    catch_up(hospital)
    return list(Event.objects.filter(act=Act.UNUSUAL_VOLUME).order_by("id"))


def test_one_alert_for_a_day_of_trawling_and_none_for_work(hospital, nurse, compliance, as_):
    doctors = [hire(hospital, f"doctor{n}", Role.DOCTOR) for n in range(3)]
    for days_ago in range(1, 7):
        opens(nurse, 31, days_ago)
        for doctor in doctors:
            opens(doctor, 8, days_ago)
    opens(nurse, 40)
    opens(doctors[0], 9, times=5)
    assert alerts(hospital) == []

    opens(doctors[1], 35)
    [alert] = alerts(hospital)
    figures = [alert.detail[name] for name in ("reached", "own_usual", "peers_usual")]
    assert (alert.actor, figures) == (doctors[1], [35, 8, 8])
    opens(doctors[1], 5)
    assert alerts(hospital) == [alert]
    page = text_of(as_(compliance).get(f"/compliance/queues/volume/{alert.id}/"))
    assert ": 40 Their own busy day 8 Their peers' busy day 8" in page


def test_what_an_officer_found_justified_is_not_raised_again(hospital, doctor, compliance):
    opens(doctor, 120, days_ago=2)
    [alert] = alerts(hospital)
    close(alert, is_justified=True, note="A case review.", by=compliance)
    opens(doctor, 125, days_ago=1)
    assert alerts(hospital) == [alert]
