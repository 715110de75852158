"""A small real chart, approved assistants, and ways to run them and to script their model."""

import base64
import json
import re
from dataclasses import dataclass, replace
from datetime import timedelta
from pathlib import Path
from uuid import uuid4

import pytest
from django.utils import timezone
from rest_framework.test import APIClient

from agents.catalog.actions import sync
from agents.catalog.models import Skill, Team
from agents.catalog.queries import lineup_of_assistant
from agents.runs import engine
from agents.runs.actions import request_run
from agents.runs.candidates import candidate_of
from agents.teams.shipped import TEAMS
from governance.approval.actions import approve
from governance.subjects.models import Patient
from portal.chart.actions import import_charts
from portal.signin import tokens
from tests.scripted_model import text_of

ADMISSION_NOTE = """入院记录
主诉：活动后气促3天。
现病史：患者3天前出现活动后气促，伴双下肢水肿。
体格检查：双肺底可闻及湿啰音。
初步诊断：心力衰竭。"""


@dataclass
class Chart:
    """One stay, kept as FHIR so that a test can change a resource and import it again."""

    key: str
    name: str
    folder: Path
    care_team: object

    def __post_init__(self):
        self.resources = {}
        number = [{"system": "urn:test:mrn", "value": self.key}]
        self.put("Patient", "p", name=[{"text": self.name}], gender="male", identifier=number)
        self.resources["p"]["birthDate"] = "1958-04-02"
        period = {"start": "2026-03-01T10:00:00+08:00", "end": "2026-03-08T10:00:00+08:00"}
        self.put(
            "Encounter", "stay", status="finished", period=period, **{"class": {"code": "IMP"}}
        )
        self.put("Condition", "dx", code={"text": "心力衰竭"})
        self.result("low", "血钾", 3.1, "2026-03-02", flag="L")
        self.result("high", "肌酐", 158, "2026-03-03", flag="H", unit="umol/L")
        self.note("admission", "入院记录", ADMISSION_NOTE, "2026-03-01T11:00:00+08:00")
        self.note(
            "day2", "日常病程记录", "查血钾3.1 mmol/L，予氯化钾口服。", "2026-03-02T09:00:00+08:00"
        )
        self.note(
            "day3", "日常病程记录", "肌酐升至158 μmol/L，停用螺内酯。", "2026-03-03T09:00:00+08:00"
        )
        self.note("day8", "日常病程记录", "患者无气促，今日出院。", "2026-03-08T09:00:00+08:00")

    def put(self, kind, name, /, **fields):
        links = {
            "subject": {"reference": f"Patient/{self.key}-p"},
            "encounter": {"reference": f"Encounter/{self.key}-stay"},
        }
        wanted = {"Patient": (), "Encounter": ("subject",), "DocumentReference": ("subject",)}
        linked = {link: links[link] for link in wanted.get(kind, links)}
        self.resources[name] = {"resourceType": kind, "id": f"{self.key}-{name}"} | linked | fields

    def result(self, name, test, value, day, *, flag, unit="mmol/L"):
        self.put(
            "Observation",
            name,
            status="final",
            category=[{"coding": [{"code": "laboratory"}]}],
            code={"text": test},
            effectiveDateTime=f"{day}T07:00:00+08:00",
            valueQuantity={"value": value, "unit": unit},
            interpretation=[{"coding": [{"code": flag}]}],
        )

    def note(self, name, title, text, written):
        attachment = {"contentType": "text/plain", "data": base64.b64encode(text.encode()).decode()}
        self.put(
            "DocumentReference",
            name,
            status="current",
            type={"text": title},
            date=written,
            content=[{"attachment": attachment}],
            context={"encounter": [{"reference": f"Encounter/{self.key}-stay"}]},
        )

    def load(self):
        file = self.folder / f"{self.key}.json"
        entries = [{"resource": resource} for resource in self.resources.values()]
        file.write_text(
            json.dumps({"resourceType": "Bundle", "type": "collection", "entry": entries})
        )
        report = import_charts([file], by=self.care_team.organisation, care_team=self.care_team)
        assert not report.rejected
        return self

    def correct(self, name, **fields):
        self.resources[name] |= fields
        self.load()

    @property
    def patient(self):
        return Patient.objects.get(record_number=self.key)


@pytest.fixture
def chart(care_team, tmp_path):
    return Chart("A001", "王建国", tmp_path, care_team).load()


@pytest.fixture
def other_chart(care_team, tmp_path):
    return Chart("B002", "李长河", tmp_path, care_team).load()


def teams_of(*slugs):
    """The shipped teams, with only these assistants. One with stages is whole, or its first."""
    staged = (team for team in TEAMS if team.stages[1:])
    whole = [t for t in staged if {t.slug, *(a.slug for [a] in t.stages[1:])} & set(slugs)]
    cut = ((t, tuple(a for a in t.stages[0] if a.slug in slugs)) for t in TEAMS if t not in whole)
    return [*whole, *(replace(team, stages=(members,)) for team, members in cut if members)]


def publish(hospital, reviewer, *more):
    """Three assistants, and these. Each one more costs every test its approval."""
    sync(hospital, teams_of("pre-visit-brief", "outpatient-note", "discharge-record", *more))
    for model in (Skill, Team):
        for version in model.objects.filter(organisation=hospital, state="in_review"):
            approve(version, by=reviewer)


@pytest.fixture
def skills(hospital, reviewer):
    publish(hospital, reviewer)


@pytest.fixture
def ask(transactional_db, skills, chart, doctor, hospital, reviewer):
    """Makes a run and leaves it waiting. Any shipped assistant is published when it is asked."""

    def ask(assistant="discharge-record", *, about=chart, by=doctor, **options):
        if teams_of(assistant) and not Skill.objects.filter(slug=assistant).exists():
            publish(hospital, reviewer, assistant, *Skill.objects.values_list("slug", flat=True))
        lineup = lineup_of_assistant(assistant, by=by)
        return request_run(lineup, patient_id=about.patient.id, by=by, **options)

    return ask


@pytest.fixture
def run(ask):
    """Makes a run and takes it to its end, as a worker would."""
    return lambda *args, **options: finished(ask(*args, **options))


def run_on(patient, assistant, *, by, **options):
    lineup = lineup_of_assistant(assistant, by=by)
    return finished(request_run(lineup, patient_id=patient.id, by=by, **options))


def finished(run):
    engine.execute(run.id)
    run.refresh_from_db()
    return run


def paragraph(run, field="course"):
    return next(p for p in candidate_of(run).paragraphs if p.field.name == field)


def texts_of(run):
    """What "Adopt all" puts in the editor."""
    return {p.field.name: p.text for p in candidate_of(run).paragraphs}


def writes_course(*sentences, repair=()):
    """Each sentence is (text, words...), and cites the first fact that holds those words.

    It is written in the part that retells that fact. A repair is (old, new, words...).
    """

    def reply(request):
        asked = text_of(request)
        if not re.search("“(诊疗经过|Hospital course)”", request["messages"][-1]["content"]):
            return {"sentences": []}
        course = re.search("## (?:诊疗经过|Hospital course)\n((?:F.*\n)+)", asked)[1]
        own = re.search("(?:只改写|Retell only) ([F0-9, ]+)", asked)[1].split(", ")

        def handles(cited):
            return [handle_of(words, course + asked) for words in cited]

        def is_ours(cited):
            in_course = [handle for handle in handles(cited) if f"{handle} " in course]
            return [*in_course, course.split()[0]][0] in own

        if re.search("未通过核对|failed the check", asked):
            edits = [{"n": 1, "cites": handles(c), "old": o, "new": n} for o, n, *c in repair]
            return {"sentences": edits}
        return {
            "sentences": [{"cites": handles(c), "text": t} for t, *c in sentences if is_ours(c)]
        }

    return reply


def handle_of(words, facts):
    """A handle is passed on as it is."""
    found = re.match(r"(F\d+)$", words) or re.search(rf"(?m)^(F\d+) .*{re.escape(words)}", facts)
    return found[1]


def api_for(user):
    """With a token that may do all, and of which the audit trail holds no event."""
    secret, expires = uuid4().hex, timezone.now() + timedelta(days=1)
    user.tokens.create(digest=tokens.digest_of(secret), scopes=["all"], expires_at=expires)
    client = APIClient()
    client.credentials(HTTP_AUTHORIZATION=f"Token {secret}")
    return client
