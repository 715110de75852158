from datetime import UTC, datetime

import pytest
from django.utils import timezone

from governance.audit.models import Act, Event
from governance.audit.refusals import Absent
from governance.sources import cards, superseded
from knowledge.facts import Kind
from portal.chart.actions import BadInput, FactChanged, add_note, confirm
from portal.chart.queries import arrived_since, chart_of
from tests.portal.chart import resources as r

ALLERGIC = "发热3天。对青霉素过敏（皮疹）。"


def test_a_pasted_note_is_added_once(bare_stay, doctor):
    def paste(text, day, minute=0):
        written_at = datetime(2026, 3, day, 2, minute, tzinfo=UTC)
        return add_note(
            bare_stay.patient_id,
            bare_stay.id,
            text=text,
            title="查房记录",
            written_at=written_at,
            by=doctor,
        )

    first = paste("病情平稳。\n继续治疗。", 2)
    assert (first.category, first.encounter, str(first.at)) == (
        "round",
        str(bare_stay.id),
        "2026-03-02 10:00",
    )
    assert paste("病情平稳。\r\n继续治疗。\r\n", 2, minute=5) == first
    assert paste("病情平稳。\n继续治疗。", 3).source != first.source


@pytest.mark.parametrize(
    "fault", [{"text": " \n"}, {"category": "poem"}, {"text": "过敏" * 1001}], ids=range(3)
)
def test_a_bad_note_is_refused(fault, admitted, doctor):
    with pytest.raises(BadInput):
        add_note(admitted.id, None, **{"text": "平稳。"} | fault, by=doctor)


def test_a_stranger_neither_reads_nor_writes(admitted, send, charted, stranger):
    send(r.note(text=ALLERGIC))
    (allergy,) = charted(Kind.ALLERGY)
    for attempt in (
        lambda: chart_of(admitted, by=stranger),
        lambda: arrived_since(admitted, timezone.now(), by=stranger),
        lambda: add_note(admitted.id, None, text="平稳。", by=stranger),
        lambda: confirm(admitted.id, allergy.source.id, version=1, by=stranger),
    ):
        with pytest.raises(Absent):
            attempt()


def test_an_allergy_in_a_note_cites_its_words(admitted, send, charted, doctor):
    send(r.note(text=ALLERGIC))
    (allergy,), (note,) = chart_of(admitted, by=doctor, kinds=[Kind.ALLERGY]), charted(Kind.NOTE)
    origin, card = allergy.extracted_from, cards([allergy.source], by=doctor)[allergy.source]
    assert (allergy.name, allergy.text, origin.id) == ("青霉素", "皮疹", note.source.id)
    assert note.text[slice(*origin.span)] == dict(card.details)["Words in the note"] == ALLERGIC[5:]


def test_an_extracted_allergy_follows_its_note(admitted, send, charted):
    send(r.note(text=ALLERGIC))
    (first,) = charted(Kind.ALLERGY)
    send(r.note(text="咳嗽。" + ALLERGIC))
    (second,) = charted(Kind.ALLERGY)
    assert (second.extracted_from.version, second.extracted_from.span[0]) == (2, 8)
    assert superseded([first.source]) == {}
    send(r.note(text="否认药物过敏史。"))
    assert [fact.category for fact in charted(Kind.ALLERGY)] == ["no_drug_allergy"]
    assert superseded([first.source]) == {first.source: None}
    send(r.note(status="entered-in-error"))
    assert charted(Kind.ALLERGY) == []


def test_an_allergy_that_every_note_repeats_is_listed_once(admitted, send, charted):
    send(*(r.note(f"n{n}", ALLERGIC) for n in range(3)), r.note("n4", "海鲜过敏。"))
    assert [fact.name for fact in charted(Kind.ALLERGY)] == ["青霉素", "海鲜"]


def test_confirming_makes_a_version_and_leaves_citations_current(admitted, send, charted, nurse):
    send(r.note(text=ALLERGIC))
    (extracted,), before = charted(Kind.ALLERGY), timezone.now()
    for _ in range(2):
        confirm(admitted.id, extracted.source.id, version=1, by=nurse)
    (confirmed,) = charted(Kind.ALLERGY)
    assert (confirmed.source.version, confirmed.extracted_from) == (2, None)
    assert superseded([extracted.source]) == {}
    assert arrived_since(admitted, before, by=nurse) == []
    assert Event.objects.filter(act=Act.FACT_CONFIRMED, actor=nurse).count() == 1
    send(r.note(text="发热3天。"))
    assert charted(Kind.ALLERGY) == [confirmed]


def test_what_has_changed_is_not_confirmed(admitted, send, charted, doctor):
    send(r.note(text=ALLERGIC))
    (seen,) = charted(Kind.ALLERGY)
    send(r.note(text="对青霉素过敏（休克）。"))
    with pytest.raises(FactChanged):
        confirm(admitted.id, seen.source.id, version=1, by=doctor)


def test_arrivals_are_by_recorded_time(admitted, send, doctor):
    send(r.medicine())
    before = timezone.now()
    send(r.medicine(), r.observation(at="2020"))
    assert [fact.name for fact in arrived_since(admitted, before, by=doctor)] == ["血钾"]
