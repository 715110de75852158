from uuid import uuid4

import pytest
from django.utils import timezone

from governance.access import actions as access
from governance.approval.actions import retire
from governance.audit.models import Act, Event
from knowledge.facts import Finding, Severity
from portal.interop.hooks.models import Feedback
from portal.interop.hooks.queries import tallies
from portal.pharmacy.actions import review_prescription
from portal.worklist.actions import remind
from tests.admin_pages import Visitor
from tests.portal.interop.hooks.calling import approve_caller, call, order

AMIODARONE = order("d1", "胺碘酮 0.2g po qd")
COMMENT = "已减量 <b>INR</b>"


def overriding(card, reason=0, **changes):
    why = {"reason": card["overrideReasons"][reason], "userComment": COMMENT}
    said = {"card": card["uuid"], "outcome": "overridden", "overrideReason": why}
    return said | {"outcomeTimestamp": "2026-03-01T08:00:00Z"} | changes


@pytest.fixture
def tell(post):
    return lambda *said, hook="order-sign": post(f"{hook}/feedback", {"feedback": list(said)})


@pytest.fixture
def card(cards, on_warfarin):
    return cards(call("order-sign", AMIODARONE))[0]


def test_an_override_is_kept_once_and_reaches_the_pharmacy(
    card, cards, tell, on_warfarin, doctor, pharmacist, compliance
):
    unknown = overriding(card) | {"card": str(uuid4())}
    said = overriding(card, -1)
    assert tell(said, said, unknown).json() == {"recorded": 1, "unknownCards": [unknown["card"]]}
    assert tell(said | {"outcomeTimestamp": "2026-03-01T08:00:09Z"}).json() == {"recorded": 0}
    second = cards(call("order-sign", AMIODARONE))[0]
    taken = {
        "outcome": "accepted",
        "acceptedSuggestions": [{"id": second["suggestions"][0]["uuid"]}],
    }
    tell(overriding(second, **taken, overrideReason=None))
    [tally] = tallies(timezone.localdate(timezone=doctor.organisation.zone), by=compliance)
    assert (tally.shown, tally.overridden, tally.wrong, tally.accepted) == (2, 1, 1, 1)
    events = Event.objects.filter(act=Act.CARD_ANSWERED, actor=doctor, patient=on_warfarin.patient)
    assert sorted(each.detail["card"] for each in events) == ["accepted", "overridden"]

    review = review_prescription(["胺碘酮"], patient_id=on_warfarin.patient.id, by=doctor)
    for path in ("/pharmacy/cards/", review.get_absolute_url()):
        page = Visitor(pharmacist).get(path).content.decode()
        assert "The alert is wrong for this patient</strong> 已减量 &lt;b&gt;" in page
    assert "已减量" not in Visitor(compliance).read("/pharmacy/cards/")
    access.restrict(on_warfarin.patient.id, by=doctor)
    assert "已减量" not in Visitor(pharmacist).read("/pharmacy/cards/")


def test_an_overridden_item_stays_open_and_its_team_reads_why(
    cards, tell, on_warfarin, doctor, colleague, pharmacist
):
    finding = Finding(kind="k", severity=Severity.CRITICAL, text="血钾 6.8", sources=())
    item = remind(finding, patient=on_warfarin.patient, encounter=None, by=doctor)
    own = {"reason": {"system": "urn:his", "code": "7", "display": "已电话通知"}}
    tell(overriding(cards(call("patient-view"))[0], overrideReason=own), hook="patient-view")
    assert "已电话通知" in Visitor(colleague).read(f"/patients/{item.patient_id}/items/{item.id}/")
    assert "已电话通知" not in Visitor(pharmacist).read("/pharmacy/cards/")
    item.refresh_from_db()
    assert item.is_open


def test_what_a_person_overrode_no_longer_warns_them_on_opening_the_chart(
    card, cards, tell, colleague
):
    def on_opening(user):
        signed = AMIODARONE | {"status": "active"}
        return cards(call("patient-view", user=user, orders=signed))[0]["indicator"]

    assert on_opening("doctor") == "warning"
    tell(overriding(card))
    assert (on_opening("doctor"), on_opening("colleague")) == ("info", "warning")
    assert cards(call("order-sign", AMIODARONE))[0]["indicator"] == "critical"


def test_faulty_feedback_keeps_nothing(card, tell, caller, reviewer):
    for change in (
        {"outcome": "ignored"},
        {"outcome": "accepted"},
        {"card": "1"},
        {"outcomeTimestamp": "yesterday"},
        {"overrideReason": {"userComment": "长" * 2001}},
    ):
        assert tell(overriding(card), overriding(card) | change).status_code == 400
    assert tell().status_code == 400
    assert tell(overriding(card), hook="order-select").json()["recorded"] == 0
    retire(caller, by=reviewer)
    approve_caller(reviewer, slug="another")
    assert tell(overriding(card)).json()["recorded"] == 0
    assert not Feedback.objects.exists()
