from random import Random
from uuid import UUID

import pytest
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.runs.replies import Claim
from governance.access.actions import grant_by_name, invite, restrict
from governance.accounts.models import Role
from governance.audit.models import Act, Event
from portal.feedback.models import Reason
from portal.feedback.quality.corrections import read, written
from portal.feedback.quality.drawing import is_drawn
from portal.feedback.quality.queries import queues_of
from tests.admin_pages import Visitor, text_of
from tests.people import hire
from tests.portal.feedback.conftest import SECRET, disputed, quality_reviewer


def test_only_a_reviewer_in_charge_of_the_patient_opens_a_sample(
    run, doctor, chief, it, reviewer, compliance, care_team, hospital
):
    sample = disputed(run(), doctor)
    path, patient_id = f"/quality/{sample.id}/", sample.run.grant.patient_id
    trainee = quality_reviewer(care_team, "young", is_trainee=True)
    for person in (
        doctor,
        it,
        reviewer,
        compliance,
        trainee,
        quality_reviewer(care_team, "b", Role.IT),
    ):
        visitor = Visitor(person)
        assert [visitor.get(each).status_code for each in ("/quality/", path)] == [403, 403]
    guest = hire(hospital, "guest", Role.DOCTOR, Role.REVIEWER)
    assert Visitor(guest).get(path).status_code == 404
    invite(patient_id, guest, days=1, reason="会诊", by=doctor)
    assert Visitor(guest).get(path).status_code == 403
    assert path not in Visitor(guest).read("/quality/")

    visitor = Visitor(chief)
    assert path in visitor.read("/quality/")
    assert SECRET in visitor.read(path)
    event = Event.objects.get(act=Act.RUN_READ, actor=chief)
    assert (event.patient_id, event.basis, event.purpose) == (
        patient_id,
        "care_team",
        "feedback:sample",
    )
    restrict(patient_id, by=doctor)
    assert visitor.get(path).status_code == 404
    assert path not in visitor.read("/quality/")
    grant_by_name(patient_id, chief, days=1, reason="质控", by=doctor)
    assert visitor.get(path).status_code == 200


def test_a_score_clears_what_the_reviewer_has_seen(run, doctor, colleague, chief):
    sample, urgent = disputed(run(), doctor), disputed(run(), doctor, Reason.UNSAFE)
    assert list(queues_of(chief)["waiting"]) == [urgent, sample]
    visitor, path = Visitor(chief), f"/quality/{sample.id}/"
    form = visitor.get(path).context["form"]
    typed = {field.name: field.value() or "" for field in form} | {"accuracy": 2, "completeness": 3}

    refused = visitor.post(path, **typed | {"text-course": "已补钾。[F999]"})
    assert all(words in text_of(refused) for words in ("no fact F999", "已补钾。"))
    assert visitor.post(path, **typed | {"accuracy": 6}).status_code == 400
    disputed(sample.run, colleague)
    visitor.post(path, **typed)
    assert sample.scores.get().corrections == {}
    assert sample in queues_of(chief)["waiting"]
    visitor.post(path, **typed | {"text-course": "已补钾。【ｆ２】", "seen_at": timezone.now()})
    assert sample.scores.first().corrections == {"course": "已补钾。 [F2]"}
    assert list(queues_of(chief)["scored"]) == [sample]
    disputed(sample.run, doctor, field="results")
    assert sample in queues_of(chief)["waiting"]


def test_the_lot_takes_its_share_and_depends_on_its_seed():
    random = Random(1)
    runs = [UUID(int=random.getrandbits(128)) for _ in range(5000)]

    def drawn(seed, percent):
        return {run for run in runs if is_drawn(run, seed=UUID(int=seed), percent=percent)}

    assert len(drawn(1, 10)) == pytest.approx(500, rel=0.15)
    assert drawn(1, 0) < drawn(1, 5) < drawn(1, 10) != drawn(2, 10)


WORDS = st.lists(st.sampled_from(["血钾", "（低）", "3.1", "F2", "[a]"]), min_size=1).map(" ".join)
HANDLES = st.sets(st.integers(1, 500), max_size=4).map(sorted).map(tuple)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.builds(Claim, WORDS, HANDLES, st.none()), max_size=4))
def test_a_correction_reads_back_as_it_was_written(claims):
    assert read(written(claims)) == claims
