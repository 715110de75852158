from datetime import UTC, datetime, timedelta
from random import Random
from uuid import uuid4

from governance.audit.models import Act, Event
from portal.compliance.paging import Selection

START = datetime(2026, 3, 1, tzinfo=UTC)


def test_the_pages_of_any_selection_are_the_plain_query(hospital, doctor, nurse):
    random = Random(1)
    values = {
        "actor_id": [doctor.id, nurse.id, None],
        "patient_id": [uuid4(), uuid4(), None],
        "deployment": ["local", "cloud", ""],
    }
    acts, times = Act.values[:4], [START + timedelta(hours=n) for n in range(9)]

    def some():
        return {name: random.choice(each) for name, each in values.items()}

    Event.objects.bulk_create(
        Event(organisation=hospital, act=random.choice(acts), at=random.choice(times), **some())
        for _ in range(200)
    )
    for _ in range(20):
        asked, wanted, (since, until) = (
            some(),
            random.sample(acts, 3),
            sorted(random.sample(times, 2)),
        )
        plain = Event.objects.filter(
            act__in=wanted, at__range=(since, until), **{k: v for k, v in asked.items() if v}
        )
        selection = Selection(
            organisation_id=hospital.id, acts=wanted, since=since, until=until, **asked
        )
        seen = []
        while ids := selection.newest(7, before=seen[-1] if seen else None):
            seen += next(selection.events(ids))
        assert seen == list(plain.order_by("-at", "-id"))
