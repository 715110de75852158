"""A hospital with one real object for every route, and canaries in whatever holds text."""

import re
from dataclasses import dataclass
from datetime import time
from io import BytesIO
from uuid import uuid4

import pytest
from django.contrib import admin
from django.contrib.contenttypes.models import ContentType
from PIL import Image

from agents.catalog.models import Skill
from agents.runs.models import Run
from governance.access import actions as access
from governance.accounts.models import Role, User
from governance.accounts.roles import set_roles
from governance.approval.actions import approve, propose
from governance.budgets.models import Budget
from governance.gateway.models import DataPolicy
from governance.subjects.models import Patient
from knowledge.calculators.scores.news2 import news2
from knowledge.facts import Finding, Severity
from knowledge.formats.values import Piece
from knowledge.library.storing import keep
from knowledge.relations.actions import propose_link, propose_links
from knowledge.relations.models import Bearing
from knowledge.relations.suggesting import Draft
from portal.chart.codes.models import Mapping
from portal.chart.models import FactVersion, Upload
from portal.coding.models import CodeTable
from portal.consult import actions as consult
from portal.consult.models import Turn
from portal.documents import actions as documents
from portal.feedback.examples import actions as examples
from portal.feedback.models import Example, Reason, Sample
from portal.feedback.opinions.actions import object_to
from portal.inquiries.cases.actions import open_case
from portal.inquiries.tasks import seal_case
from portal.patterns import criteria as patterns
from portal.pharmacy.actions import review_prescription
from portal.plans.models import Plan
from portal.records import rules as record_rules
from portal.releases import actions as releases
from portal.releases import cases
from portal.rounds.actions import run_now, set_schedule
from portal.scores.actions import supply
from portal.scores.typed import Typed
from portal.signin import tokens
from portal.trials.actions import Ask, start_trial
from portal.watch.models import SLUG, CriticalList
from portal.worklist.actions import remind
from portal.worklist.models import Policy
from tests import library, vendors
from tests.admin_pages import Visitor, page_of
from tests.knowledge.aliases.samples import stock_names
from tests.knowledge.formulary.samples import stock
from tests.people import hire
from tests.portal.chart.tables.samples import mapping_for, sample_of
from tests.portal.feedback.conftest import correct
from tests.portal.interop.fhir.sources import a_source
from tests.portal.interop.hl7.samples import a_sender
from tests.portal.interop.launch.doors import a_launch, drafts_of_each
from tests.portal.interop.outbox.samples import an_outbox
from tests.portal.interop.parked import a_parked_message
from tests.portal.interop.views.vendors import a_view
from tests.portal.plans.conftest import start_shipped
from tests.portal.printing.octoprint import a_printer
from tests.routes.rules import routes
from tests.scripted_model import deploy
from tests.scripted_speech import call_about
from tests.ward import Chart, finished, paragraph, publish, run_on, texts_of, writes_course

WHO = "whocanary"  # In what names the patient, which compliance may read of any chart.
WHAT = "whatcanary"  # In what the chart, a draft or a document says.
OURS = "ourcanary"  # In what the hospital has besides, which no other hospital may read.
# Among a route's parts.
NO_OBJECTS = ("kind", "slug", "number", "version", "old", "new", "form", "picture")


@dataclass
class World:
    people: dict
    ids: dict
    patient: Patient

    def address(self, route, *, is_real=True):
        """With real objects, or with ids of the same shape that nothing has."""

        def fill(match):
            before = route[: match.start()].split("/")
            scopes = [
                f"{'/'.join(before[2:5])}/",
                f"{before[-2]}/",
                f"{'/'.join(before[2:4])}/",
                f"{before[1]}/",
                "",
            ]
            keys = [key for scope in scopes if (key := scope + match[1]) in self.ids]
            assert keys, f"Add an id for <{match[1]}> of {route} to tests/routes/hospital.py"
            real = str(self.ids[keys[0]])
            if is_real or match[1] in NO_OBJECTS:
                return real
            return "987654321" if real.isdecimal() else str(uuid4())

        return re.sub(r"<(\w+)>", fill, route)


@pytest.fixture
def world(request, transactional_db, hospital, care_team, outsider, scripted_model, tmp_path):
    names = ("doctor", "trainee", "nurse", "stranger", "it", "reviewer", "compliance")
    people = {name: request.getfixturevalue(name) for name in names}
    chart = Chart(f"{WHO}-1", f"王{WHO}", tmp_path, care_team)
    scripted_model.reply = writes_course((f"血钾偏低{WHAT}。", "3.1"))
    return furnish(people, outsider, chart, scripted_model)


def furnish(people, outsider, chart, model):
    care_team, hospital = chart.care_team, chart.care_team.organisation
    people["pharmacist"] = hire(hospital, "pharmacist", Role.PHARMACIST)
    people["chief"] = hire(hospital, "chief", Role.DOCTOR, Role.REVIEWER)
    care_team.group.user_set.add(people["pharmacist"], people["chief"])
    people["superuser"] = hire(hospital, "root", is_superuser=True)
    User.objects.filter(username="root").update(is_staff=True)
    outsider.roles = Role.values
    outsider.save()
    for row in (hospital, care_team, *people.values()):
        row.name = f"{OURS} {row.pk}"
        type(row).objects.filter(pk=row.pk).update(name=row.name)
    ids = _clinical(people, chart, model) | _administrative(people, care_team, model)
    for kind in admin.site._registry:
        row, label = kind.objects.order_by("pk").first(), kind._meta.label_lower.replace(".", "/")
        if row is None and f"/admin/{label}/<object_id>/" not in routes():
            continue
        assert row, f"Make a {label} in tests/routes/hospital.py"
        ids = {f"{label}/object_id": row.pk, f"{label}/item_id": row.pk} | ids
    patient = Patient.objects.get(id=ids["patient_id"])
    return World(people | {"outsider": outsider, "anonymous": None}, ids, patient)


def _clinical(people, chart, model):
    doctor, care_team = people["doctor"], chart.care_team
    chart.resources["stay"] |= {"status": "in-progress", "period": {"start": "2026-03-01"}}
    chart.put("Condition", "dx", code={"text": f"心力衰竭{WHAT}"})
    chart.note("allergy", f"入院记录{WHAT}", f"青霉素过敏。{WHAT}", "2026-03-01T12:00:00+08:00")
    patient = chart.load().patient
    publish(doctor.organisation, people["reviewer"], "intake")
    deploy(model, doctor.organisation, people["reviewer"])
    run = run_on(patient, "discharge-record", by=doctor, request=WHAT)
    taken_in = run_on(patient, "intake", by=doctor, request=f"胸痛{WHAT}")
    edit = documents.Edit(base=0, texts=texts_of(run) | {"course": WHAT})
    version = documents.adopt(run.id, edit, patient_id=None, assistant=None, by=doctor)
    for signer in (people["trainee"], doctor):
        documents.sign(
            version.document_id, version=1, despite_faults=True, patient_id=None, by=signer
        )
    sentence = paragraph(run, "results").standing[0]
    source = sentence.sources[0]
    finding = Finding(kind="k", severity=Severity.CRITICAL, text=WHAT, sources=(source,))
    item = remind(finding, patient=patient, encounter=None, by=doctor)
    prescribed = review_prescription([WHAT], patient_id=patient.id, reference=WHAT, by=doctor)
    guest = hire(doctor.organisation, "guest", Role.DOCTOR)
    wristband = {"record_number": patient.record_number, "name": patient.name}
    emergency = access.open_in_emergency(**wristband, reason=WHO, by=guest)
    when = {"at": time(6), "weekdays": [0]}
    schedule = set_schedule(care_team=care_team, purpose="pre-visit-brief", **when, by=doctor)
    round_ = run_now(schedule.id, by=doctor)
    finished(round_.beds.get().run)
    case = open_case(patient.id, reference="1", matter=WHAT, by=people["compliance"])
    seal_case(str(case.id))
    tokens.issue(doctor, name=OURS, by=doctor)
    objection = object_to(run.id, Reason.WRONG, patient_id=patient.id, comment=WHAT, by=doctor)
    sample = Sample.objects.get(run=run)
    correct(sample, f"{WHAT} 好转。", by=people["chief"])
    told = {"safety": [], "expected": ["血钾 3.1 mmol/L"], "forbidden": []}
    example = examples.propose(sample.id, Example.Kind.CASE, told=told, by=people["chief"])
    sent = {"by": doctor, "patient": patient, "names": [f"{WHO}.txt"], "language": "en"}
    sent |= {"state": "held", "samples": [sample_of(f"住院号,姓名\n1,{WHO}").as_json()]}
    mapping_for(people["it"], OURS)
    turn = consult.ask(f"Remember: {WHAT}", patient_id=patient.id, by=doctor)
    Turn.objects.filter(id=turn.id).update(run=run)
    [value] = supply(patient.id, None, news2, {"on_oxygen": Typed("no")}, by=doctor)
    plan = start_shipped("surgery", patient, people["reviewer"], by=doctor)
    Plan.objects.update(goal=WHAT)
    return {
        **dict.fromkeys(["scores/slug", "calculators/slug"], news2.slug),
        "values/fact_id": value.id,
        **dict.fromkeys(["plan_id", "plans/id"], plan.id),
        **dict.fromkeys(["turn_id", "turns/id"], turn.id),
        **dict.fromkeys(["conversation_id", "conversations/id"], turn.conversation_id),
        **dict.fromkeys(["memory_id", "memories/id"], turn.memory.id),
        "consult/conversation_id": consult.ask(f"Remember: {OURS}", by=doctor).conversation_id,
        **dict.fromkeys(["patient_id", "patients/id"], patient.id),
        **dict.fromkeys(["run_id", "runs/id", "runs/run/object_id", "admin/object_id"], run.id),
        **dict.fromkeys(["document_id", "documents/id"], version.document_id),
        "form": "docx",
        "picture": "kidney",
        **dict.fromkeys(["number", "version", "old", "new"], 1),
        **dict.fromkeys(["<kind>/id", "results/fact_id"], source.id),
        **dict.fromkeys(["items/item_id", "items/id"], item.id),
        **dict.fromkeys(["prescription_id", "prescription-reviews/id"], prescribed.id),
        "kind": source.kind,
        **dict.fromkeys(
            ["facts/fact_id", "extracts/fact_id"],
            FactVersion.objects.filter(data__has_key="note").first().fact_id,
        ),
        "sentence_id": sentence.id,
        "diagnoses/run_id": taken_in.id,
        "diagnoses/sentence_id": taken_in.steps.get().sentences.first().id,
        "line_id": version.lines.exclude(origin=None).first().id,
        "upload_id": Upload.objects.create(organisation=doctor.organisation, **sent).id,
        "pass_id": access.invite(patient.id, guest, days=1, reason=WHAT, by=doctor).id,
        "slug": "emergencies",
        "assistants/slug": "discharge-record",
        "key": emergency.id,
        "case_id": case.id,
        "call_id": call_about(patient, WHAT, by=doctor, reviewer=people["reviewer"]).id,
        "token_id": doctor.tokens.get().id,
        "objection": objection.id,
        "sample_id": sample.id,
        "example_id": example.id,
        "schedule_id": schedule.id,
        "round_id": round_.id,
        "launch_id": a_launch(doctor, chart.key).id,
        "content_type_id": ContentType.objects.get_for_model(run).id,
    }


def _administrative(people, care_team, model):
    it, reviewer = people["it"], people["reviewer"]
    hospital = it.organisation
    outside = deploy(model, hospital, slug="cloud", title=OURS, is_outside=True)
    propose(
        DataPolicy(slug="p", deployment=outside, purposes=["a"], classes=["note"], basis=OURS),
        by=hospital,
    )
    Image.new("RGB", (8, 800)).save(pdf := BytesIO(), "PDF")
    scanned = Piece(text=f"Give digoxin 1 mg. {OURS}", page=1, image=b"webp")
    file = {"file_name": "a.pdf", "file_digest": keep(pdf.getvalue()), "page_count": 1}
    guide = library.publish(reviewer, scanned, title=OURS, **file)
    passage, rival = guide.passages.get(), library.propose(hospital, "Give digoxin 2 mg.")
    propose_links(guide, [Draft(0, "digoxin", "dose")], by=hospital)
    propose_link(passage, Bearing.CONFLICTS, rival.passages.get(), by=hospital)
    stock(hospital, OURS)
    stock_names(hospital, OURS)
    hospital.departments.create(name=OURS)
    Policy.objects.create(organisation=hospital)
    propose(Mapping(slug="k", kind="test", name=OURS, concepts=["potassium"]), by=hospital)
    propose(CodeTable(slug="icd-10", title=OURS, names={"I10": "高血压"}), by=hospital)
    propose(CriticalList(slug=SLUG, rules="K | > 6 mmol/L"), by=hospital)
    record_rules.sync(hospital)
    patterns.sync(hospital)
    a_printer(hospital, OURS)
    a_source(hospital, OURS, state="draft")
    an_outbox(hospital, OURS)
    a_sender(hospital)
    a_view(hospital, OURS)
    drafts_of_each(hospital, OURS)
    a_parked_message(hospital, OURS)
    Budget.objects.create(organisation=hospital, scope="run", calls=100)
    vendors.connect(model.base_url, hospital)
    vendors.plug_in(hospital, title_en=OURS)
    Visitor(it).fill(page_of(care_team), handed=f"{WHO}-1")  # Which the admin logs.
    set_roles(newcomer := hire(hospital, OURS), [Role.NURSE], by=it)
    skill = Skill.objects.filter(slug="discharge-record").first()
    return _evaluated(skill, it, reviewer) | {
        **dict.fromkeys(["library/document_id", "library/document/item_id"], guide.id),
        **dict.fromkeys(["passage_id", "passages/id"], passage.id),
        "pictures/number": 0,
        "batch": guide.arrivals.create(batch=uuid4(), submits=False).batch,
        **dict.fromkeys(
            ["person_id", "accounts/user/object_id", "signin/account/object_id"], newcomer.id
        ),
        "accounts/organisation/object_id": hospital.id,
        "request_id": newcomer.role_request.id,
        "trials/run_id": start_trial(skill, Ask("copd", "en"), by=it).run_id,
    }


def _evaluated(skill, it, reviewer):
    slug, columns = next(each for each in cases.shipped() if each[1]["assistant"] == skill.slug)
    case = cases.Case(slug=slug, **columns | {"other_sex": False, "other_age": None})
    propose(case, by=it)
    approve(case, by=reviewer, confirmed=case.cautions())
    propose(newer := Skill(slug=skill.slug, **Skill.columns(skill.assistant)), by=it)
    evaluation = releases.evaluate(newer, by=it)
    for run in Run.objects.filter(state="queued"):
        finished(run)
    releases.advance(evaluation.id)
    return {
        "of/item_id": newer.id,
        "evaluation_id": evaluation.id,
        "releases/<evaluation_id>/cases/case_id": case.id,
    }
