import json

import pytest
from django.db import DatabaseError, transaction

from governance.audit.models import Event
from governance.gateway.models import Disclosure
from tests.vendors import POTASSIUM, argument, connect, plug_in

POLICY = {"is_outside": True, "purposes": ["brief"], "classes": ["record_number"], "basis": "No. 7"}


def echo(handler):
    number = handler.path.split("/")[2]
    handler.answer({"results": [POTASSIUM | {"mrn": number, "test": f"血钾 {number}"}]})


def test_nothing_leaves_until_the_purpose_and_every_class_are_approved(
    vendor, hospital, read, failure
):
    connect(vendor.address, hospital, is_outside=True)
    plug_in(hospital)
    assert failure() == "no_policy"
    assert Event.objects.get(act="refused").detail == {"code": "no_policy"}
    connect(vendor.address, hospital, **POLICY, gets_real_numbers=True)
    assert failure(purpose="other") == "no_policy"
    assert not vendor.requests
    assert read()[0].name == "血钾"
    assert Event.objects.get(detail__outside=True).detail["sent"] == ["record_number"]
    plug_in(hospital, arguments=[argument("path", "mrn"), argument("query", "on", "as_of_day")])
    assert (failure(), [each.path for each in vendor.requests]) == (
        "no_policy",
        ["/patients/A001/results"],
    )


def test_a_number_leaves_as_a_placeholder_and_is_restored(vendor, hospital, read, patient):
    vendor.routes["/"] = echo
    connect(vendor.address, hospital, **POLICY)
    plug_in(hospital)
    assert [read()[0].name for _ in range(2)] == ["血钾 A001"] * 2
    patient.record_number = "A002"
    read()
    first, again, other = (request.path.split("/")[2] for request in vendor.requests)
    assert first == again != other
    assert "A00" not in str(vendor.requests)
    kept = Disclosure.objects.first()
    assert (kept.request["path"], json.loads(kept.reply)[0]["results"][0]["mrn"]) == (
        {"mrn": first},
        first,
    )
    with pytest.raises(DatabaseError), transaction.atomic():
        Disclosure.objects.update(reply="")


def test_a_redirect_takes_nothing_out_whatever_the_other_server_may_get(
    vendor, second_vendor, hospital, failure
):
    vendor.routes["/"] = lambda handler: handler.answer({}, 307, Location=second_vendor.address)
    connect(second_vendor.address, hospital, slug="second", **POLICY, gets_real_numbers=True)
    connect(vendor.address, hospital)
    plug_in(hospital)
    assert (failure(), second_vendor.requests) == ("no_policy", [])
