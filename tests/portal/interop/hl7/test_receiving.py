import hl7
import pytest
from django.db import OperationalError

from governance.audit.models import Act, Event
from knowledge.facts import Kind
from portal.chart.models import FactVersion
from portal.interop import actions, parking
from portal.interop.hl7 import receiving
from portal.interop.hl7.receiving import NotKept, receive
from tests.portal.interop.hl7.samples import adt, message, obx, oru, pid, pv1


def codes(link, text):
    return [
        str(hl7.parse(each.decode()).segment("MSA")[1]) for each in receive(link, text.encode())
    ]


def test_an_answer_goes_back_to_its_sender_with_the_control_id(link):
    (answer,) = receive(link, oru(obx(), control="号7").encode("gbk"))
    parsed = hl7.parse(answer.decode("gbk"))
    assert [parsed[f"MSH.F{at}"] for at in (3, 5, 6, 9, 12)] == ["CS", "HIS", "H1", "ACK", "2.5"]
    assert str(parsed.segment("MSA")) == "MSA|AA|号7"
    assert Event.objects.get(act=Act.CHART_IMPORTED).purpose == "link:his"


@pytest.mark.parametrize(
    ("mode", "good", "bad"),
    [
        ("", ["AA"], ["AE"]),
        ("AL|NE", ["CA"], ["CA"]),
        ("AL|AL", ["CA", "AA"], ["CA", "AE"]),
        ("ER|ER", [], ["AE"]),
        ("NE|SU", ["AA"], []),
        ("NE|NE", [], []),
    ],
)
def test_modes(link, mode, good, bad):
    assert codes(link, oru(obx(), mode=mode)) == good
    assert codes(link, oru(obx(f14="yesterday"), mode=mode)) == bad


def test_a_resend_is_known_under_a_new_time_and_changes_nothing(send, facts):
    send(message("ADT^A02", pid(), pv1(), control="1"), adt("A02", at="0900", f3="CCU"))
    send(message("ADT^A02", pid(), pv1(), control="1", at="1000"))
    assert facts(Kind.ENCOUNTER)[0].site == "CCU"


def test_a_sender_that_gives_every_message_one_control_id_loses_none(send, facts):
    for at, ward in (("0800", "A"), ("0900", "B"), ("1000", "A")):
        send(message("ADT^A02", pid(), pv1(f3=ward), control="1", at=at))
        assert facts(Kind.ENCOUNTER)[0].site == ward


def test_an_unusable_message_is_parked_once_and_can_be_mended(send, facts, it, caplog):
    for at in ("0900", "0901"):
        bad = oru(obx(), obx(f14="20260230", item="^钠"), control="1", at=at)
        assert "is not a date" in send(bad, code="AE")
    parked = parking.waiting().get()
    assert (parked.label, FactVersion.objects.count()) == ("ORU^R01", 0)
    assert actions.replay(parked.id, text=parked.body.replace("0230", "0228"), by=it) == ""
    assert len(facts()) == 2
    assert not caplog.records


@pytest.mark.parametrize(
    ("text", "code", "kept"),
    [
        ("hello", "AE", 1),
        (message("ZZZ^Z01"), "AR", 1),
        (message("ADT^A29", pid()), "AR", 1),
        (oru(obx(), processing="T"), "AR", 1),
        (oru(obx(), at="299901010800"), "AE", 1),
        (oru(obx(), who=pid(name="")), "AA", 1),
        (message("SIU^S12", pid()), "AA", 0),
    ],
    ids=range(7),
)
def test_what_is_not_charted(send, text, code, kept):
    send(text, code=code)
    assert (parking.waiting().count(), FactVersion.objects.count()) == (kept, 0)


def test_bytes_that_are_no_text_are_parked_whole(link):
    frame = message("ADT^A01", pid(name="A")).encode() + b"NTE|\xff\xff\x80"
    assert b"MSA|AE" in receive(link, frame)[0]
    assert parking.waiting().get().body.encode("latin-1") == frame


def test_each_message_of_a_batch_is_answered(link):
    assert codes(link, f"BHS|^~\\&\r{adt('A01')}{oru(obx())}BTS|2") == ["AA", "AA"]


def test_a_fault_of_ours_parks_the_message_and_undoes_its_writes(send, monkeypatch):
    monkeypatch.setattr("portal.interop.roster.place", None)
    send(adt("A01"), code="AE")
    assert (parking.waiting().count(), FactVersion.objects.count()) == (1, 0)


def test_with_no_database_nothing_is_accepted(link, monkeypatch):
    def away(*_):
        raise OperationalError

    monkeypatch.setattr(receiving, "chart", away)
    monkeypatch.setattr(receiving.connection, "close", lambda: None)
    assert (codes(link, oru()), codes(link, oru(mode="AL|AL"))) == (["AR"], ["CE"])
    with pytest.raises(NotKept):
        codes(link, oru(mode="NE|NE"))
