import pytest

from agents.tools.paging import MOST_PAGES, usual_sign
from knowledge.facts import Fact, Gap
from tests.vendors import POTASSIUM, connect, plug_in

FIRST = "/patients/A001/results"


def page(number, **more):
    return {"results": [POTASSIUM | {"id": f"K{number}"}], **more}


def outline(answers):
    return sum(isinstance(a, Fact) for a in answers), [
        a.code for a in answers if isinstance(a, Gap)
    ]


@pytest.fixture
def _lab(vendor, hospital):
    connect(vendor.address, hospital)
    plug_in(hospital)


@pytest.mark.parametrize(
    ("envelope", "sign"),
    [
        ({"nextCursor": "abc"}, "abc"),
        ({"_links": {"next": {"href": "?p=2"}}}, "?p=2"),
        ({"link": [{"relation": "self"}, {"relation": "next", "url": "/x"}]}, "/x"),
        ({"meta": {"has_more": True}}, True),
        ({"total": "2"}, True),
        ({"totalPages": 3}, True),
        ({"next": None, "hasMore": False, "total": 1, "pages": 1}, False),
    ],
)
def test_the_usual_signs_of_more(envelope, sign):
    assert usual_sign(page(1, **envelope)) == sign


def test_an_entrys_own_total_is_no_sign():
    assert not usual_sign({"name": "cholesterol", "total": 240})
    assert not usual_sign({"results": [{"next": "2027-01-01", "total": 9}]})


@pytest.mark.usefixtures("_lab")
def test_pages_are_followed_in_the_body_and_in_the_header(vendor, read):
    vendor.routes = {
        FIRST: page(1, next="?page=2", total=3),
        f"{FIRST}?page=2": lambda h: h.answer(page(2), Link='<?page=3>; rel="next"'),
        f"{FIRST}?page=3": page(3, total=3),
    }
    assert outline(read()) == (3, [])


@pytest.mark.usefixtures("_lab")
def test_what_cannot_be_followed_is_a_gap(vendor, second_vendor, read, failure):
    for sign in ("cursor", "/patients/B002/results", f"{second_vendor.address}{FIRST}", "?broken"):
        vendor.routes = {"/": page(1, next=sign), f"{FIRST}?broken": b"<html>"}
        assert outline(read()) == (1, ["incomplete"])
    assert {request.path.removesuffix("?broken") for request in vendor.requests} == {FIRST}
    assert not second_vendor.requests

    vendor.requests.clear()
    vendor.routes = {"/": page(1, next="?again")}
    assert (outline(read()), len(vendor.requests)) == ((1, ["incomplete"]), MOST_PAGES)
    vendor.routes[f"{FIRST}?again"] = {"results": [POTASSIUM | {"mrn": "B002"}]}
    assert failure() == "other_patient"
