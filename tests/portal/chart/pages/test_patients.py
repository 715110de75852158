import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from governance.audit.models import Act, Event
from governance.subjects.models import Patient
from tests.portal.chart.pages.wards import encounter, links_in, person, text_of


def names(response):
    return [who.name for who, _ in response.context["people"]]


@pytest.fixture
def ward(admit):
    admit(
        person("a", "欧阳 娜娜", "ZY００７"),
        encounter("a1", "2026-01-05T10:00:00+08:00", of="a"),
        encounter("a2", "2026-01-07T10:00:00+08:00", "2026-01-07T11:00:00+08:00", "AMB", of="a"),
        person("b", "Mary O'Neil", "100%"),
        encounter("b1", "2026-06-01T10:00:00+08:00", "2026-06-01T11:00:00+08:00", "AMB", of="b"),
        person("c", "<i>李雷</i>", "55", deceasedDateTime="2020-05-01"),
    )


def test_inpatients_come_first_with_their_stay(ward, as_, doctor):
    response = as_(doctor).get("/patients/")
    assert names(response) == ["欧阳 娜娜", "Mary O'Neil", "<i>李雷</i>"]
    assert "Hospital stay since 2026-01-05 Ongoing" in text_of(response)
    assert "<i>李雷</i> Died 2020-05-01 Male 62 y at death" in text_of(response)
    assert "<i>" not in response.text


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("欧阳娜", ["欧阳 娜娜"]),
        ("\u3000zy007 ", ["欧阳 娜娜"]),
        ("ＯＮ", []),
        ("o'neil，ＭＡＲＹ", ["Mary O'Neil"]),
        ("５５", ["<i>李雷</i>"]),
        ("%", ["Mary O'Neil"]),
        ("\x00", []),
        ("李" * 101, []),
    ],
)
def test_search_takes_what_people_type(ward, as_, doctor, typed, found):
    assert names(as_(doctor).get("/patients/", {"q": typed})) == found


def test_the_look_is_on_record_without_what_was_typed(ward, as_, doctor):
    as_(doctor).get("/patients/", {"q": "Mary"})
    event = Event.objects.get(act=Act.PATIENTS_LISTED)
    mary = Patient.objects.get(name__contains="Mary")
    assert (event.actor, event.detail) == (doctor, {"count": 1, "patients": [str(mary.id)]})


@pytest.mark.parametrize("who", ["outsider", "stranger", "it", "superuser", "compliance"])
def test_those_off_the_care_team_see_an_empty_list(ward, as_, request, who):
    response = as_(request.getfixturevalue(who)).get("/patients/")
    assert (response.status_code, names(response)) == (200, [])
    assert "Mary" not in response.text


def test_pages_keep_the_search_and_cost_the_same_queries(ward, admit, as_, doctor):
    client = as_(doctor)

    def queries():
        with CaptureQueriesContext(connection) as captured:
            client.get("/patients/")
        return len(captured)

    few = queries()
    admit(*(person(f"n{n}", f"张{n}", f"N{n}") for n in range(60)))
    assert queries() == few
    first = client.get("/patients/", {"q": "张"})
    (following,) = links_in(first, "page=")
    both = names(first) + names(client.get(f"/patients/{following}"))
    assert sorted(both) == sorted(f"张{n}" for n in range(60))
