from governance.audit.refusals import Forbidden
from knowledge.library.index.upkeep import catch_up
from portal.launcher import usage, views
from portal.launcher.status import parts
from tests.library import publish
from tests.scripted_model import ScriptedModel, deploy


def test_health_is_503_without_a_worker(db, client, monkeypatch):
    monkeypatch.setattr(views, "_recent", views._Recent())
    reply = client.get("/health")
    assert reply.status_code == 503
    assert reply.json() == {"database": True, "redis": True, "files": True, "worker": False}


def test_status_says_why_a_model_does_not_work(hospital, reviewer):
    with ScriptedModel() as model:
        deploy(model, hospital, reviewer)
    faults = {part.name: part.fault for part in parts()}
    assert faults["第一医院 / Scripted model"] == "The model's server could not be reached."


def test_status_says_how_far_the_index_is(hospital, reviewer, scripted_model):
    def index():
        return next(part for part in parts() if part.name == "第一医院 / Library index")

    publish(reviewer, "Give 5 mg.")
    assert index().detail == "documents: 1; passages: 1; searched by words only"
    deploy(scripted_model, hospital, reviewer, job="embedding")
    assert index().detail.endswith("embedded by Scripted model: 0")
    catch_up(hospital.id)
    assert (index().fault, index().detail[-3:]) == ("", ": 1")


def test_a_refusal_is_explained_in_its_own_words():
    assert usage.explain(Forbidden()) == "Your role does not allow this."
