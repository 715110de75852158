from uuid import uuid4

from django.urls import reverse

from agents.runs.actions import cancel
from governance.audit.models import Act, Event
from portal.feedback.models import Objection, Rating, Sample
from tests.admin_pages import Visitor, text_of
from tests.portal.feedback.conftest import SECRET
from tests.ward import api_for, paragraph


def test_a_doctor_rates_disagrees_and_takes_it_back_on_the_page(run, doctor, colleague, nurse):
    done, visitor = run(), Visitor(doctor)
    review, panel, objections = (
        reverse(name, args=[done.grant.patient_id, done.id])
        for name in ("review:run", "feedback:panel", "feedback:objections")
    )
    assert all(words in visitor.read(review) for words in ("Veto this", "Disagree with this"))
    visitor.post(panel, rating="unhelpful")
    assert "✓ Helpful" in text_of(visitor.post(panel, rating="helpful"))
    assert Rating.objects.get().value == "helpful"

    sentence = paragraph(done).standing[0]
    assert "Say what the other" in text_of(visitor.post(objections, reason="other"))
    assert not Sample.objects.exists()
    for reason in ("wording", "wrong"):
        visitor.post(objections, reason=reason, sentence=sentence.id, comment=f"<b>{SECRET}")
    objection = Objection.objects.get()
    assert (objection.field, objection.reason) == ("course", "wrong")
    assert Sample.objects.get().is_waiting

    theirs = Visitor(nurse).get(review).text
    assert f"&lt;b&gt;{SECRET}" in theirs
    assert "Veto this" not in theirs
    assert Visitor(nurse).post(objections, reason="wrong").status_code == 403
    assert Visitor(colleague).post(panel, withdraw=objection.id).status_code == 404
    assert SECRET not in text_of(visitor.post(panel, withdraw=objection.id))
    assert not Sample.objects.exists()
    assert Event.objects.filter(act=Act.DISAGREED, patient=done.grant.patient).count() == 2
    assert SECRET not in str(list(Event.objects.values("detail")))


def test_the_same_over_the_api(run, ask, doctor, stranger):
    done, other, api = run(), run(), api_for(doctor)

    def post(what, *, client=api, to=done, **body):
        body = {"patient": done.grant.patient_id} | body
        return client.post(f"/api/v1/runs/{to.id}/{what}/", body, format="json")

    assert post("ratings", rating="partly").json()["rating"] == "partly"
    assert post("disagreements", reason="missing", field="results").json()["field"] == "results"
    veto = post("vetoes", reason="unsafe", field="course").json()
    assert Objection.objects.get(id=veto["id"]).is_veto
    foreign, cancelled = paragraph(other).standing[0].id, cancel(ask().id, by=doctor)
    refused = [
        post("ratings", rating="5"),
        post("disagreements", reason="wrong"),
        post("disagreements", reason="wrong", field="nothing"),
        post("disagreements", reason="wrong", sentence=foreign),
        post("vetoes", reason="wrong", comment="长" * 1001),
        post("vetoes", reason="wrong", patient=uuid4()),
        post("vetoes", reason="wrong", client=api_for(stranger)),
        post("ratings", rating="partly", to=cancelled),
    ]
    assert [each.status_code for each in refused] == [400, 400, 400, 400, 400, 404, 404, 409]
    assert api.delete(f"/api/v1/runs/{done.id}/objections/{veto['id']}/").status_code == 204
    assert (Objection.objects.get().field, Sample.objects.count()) == ("results", 1)
