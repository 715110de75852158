import pytest
from django.db import transaction
from django.urls import reverse

from governance.approval.actions import retire
from governance.audit.models import Act, Event
from governance.audit.refusals import Refusal
from portal.documents.signals import signing
from portal.interop.models import Line
from portal.interop.outbox import actions, delivering
from portal.interop.outbox.models import Letter
from tests.admin_pages import Visitor, errors_of, text_of
from tests.portal.interop.outbox.conftest import later, revise, sign, sweep
from tests.ward import api_for


def send(version, by, **more):
    path = f"/api/v1/documents/{version.document_id}/signing-requests/"
    body = {"version": version.number, "despite_faults": True} | more
    return api_for(by).post(path, body, format="json").json()


def test_what_would_stop_a_signature_stops_sending_for_one(
    written, destine, doctor, nurse, stranger, chart
):
    def gate(**_):
        raise Refusal("Not yet.", code="precondition")

    assert send(written, doctor)["code"] == "no_destination"
    destine()
    assert [send(written, by)["code"] for by in (nurse, stranger)] == ["forbidden", "absent"]
    second = revise(written, "患者为女性，妊娠20周。", doctor)
    assert send(written, doctor)["code"] == "stale_version"
    assert send(second, doctor, despite_faults=False)["faults"]
    signing.connect(gate)
    assert send(second, doctor)["code"] == "precondition"
    signing.disconnect(gate)
    chart.result("new", "血钠", 120, "2026-03-07", flag="LL")
    seen = chart.load() and send(second, doctor)["seen"]
    assert not Letter.objects.exists()

    for _twice in range(2):
        [delivery] = send(second, doctor, seen=seen)["results"]
    assert (delivery["version"], delivery["state"]) == (2, "waiting")
    assert Event.objects.get(act=Act.SENT_FOR_SIGNING).detail["arrivals_seen"] == 1
    chart.correct("low", valueQuantity={"value": 5.8, "unit": "mmol/L"})
    assert send(second, doctor, seen=seen)["holds"]


def test_the_page_offers_it_only_where_it_is_in_force_and_once(written, destine, doctor):
    where = [written.document.patient_id, written.document_id]
    visitor, page = Visitor(doctor), reverse("documents:document", args=where)
    destine(takes_unsigned=False)
    assert "Send for signing" not in visitor.read(page)
    destine()
    assert "Send for signing" in visitor.read(page)
    after = text_of(visitor.post(reverse("outbox:send", args=[*where, 1]), despite_faults="on"))
    assert ("Send for signing" in after, "Waiting to be sent" in after) == (False, True)


def test_a_letter_shares_its_signatures_fate_and_waits_for_a_link_in_force(
    written, destine, doctor, reviewer, it, relay
):
    destination = destine()
    with pytest.raises(ZeroDivisionError), transaction.atomic():  # noqa: PT012
        sign(written, doctor)
        assert Letter.objects.count() / 0
    assert sweep() == []
    sign(written, doctor)
    retire(destination, by=reviewer)
    delivering.deliver(destination.line.id)
    assert (delivering.due(), relay.heard) == ([], [])

    destine()
    relay.fails("GET", lambda _request: (401,))
    assert (sweep(), "credentials" in Line.objects.get().fault) == (["waiting"], True)
    later()
    assert actions.discard(Letter.objects.all(), by=it) == 1
    assert actions.send_again(Letter.objects.all(), by=it) == 0
    assert (sweep(), len(relay.heard)) == (["discarded"], 1)


def test_a_destination_that_could_not_work_is_not_put_before_a_reviewer(it, destine):
    typed = {"slug": "emr", "title": "EMR", "address": "127.0.0.1：8080/fhir/"}
    path = "/admin/interop_outbox/destination/add/"
    errors = errors_of(Visitor(it).fill(path, **typed, takes_signed=False, issuer="住院号"))
    assert ("Choose something" in errors, "is a URI" in errors) == (True, True)
    twin = Visitor(it).fill(path, **typed | {"slug": "twin", "address": destine(slug="a").address})
    assert "Another destination" in errors_of(twin)
    assert "http://127.0.0.1:8080/fhir<" in text_of(Visitor(it).fill(path, **typed)).replace(
        "\n", "<"
    )
