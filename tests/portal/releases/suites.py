"""Small suites of the shipped cases, new versions to try on them, and a model that obeys."""

import re
from dataclasses import replace

from agents.catalog.models import Skill
from agents.runs import tasks
from governance.approval.actions import approve, propose
from knowledge.facts import Text
from portal.releases import actions, cases
from portal.releases.models import Case

SLUG = "outpatient-note"
BRIEFER = "Be brief: leave out any medicine that was stopped."


def approve_cases(reviewer, *names):
    for slug, columns in cases.shipped():
        if slug in [f"{SLUG}-{name}" for name in names]:
            approve(propose(Case(slug=slug, **columns), by=reviewer.organisation), by=reviewer)


def new_version(by, adding="Write plainly.", **changes):
    live = Skill.objects.get(slug=SLUG, state="approved").assistant
    instructions = Text(*(f"{live.instructions[each]}\n{adding}" for each in ("zh", "en")))
    columns = Skill.columns(replace(live, instructions=instructions, **changes))
    return propose(Skill(slug=SLUG, **columns), by=by)


def without(field):
    fields = Skill.objects.get(slug=SLUG, state="approved").assistant.fields
    return {"fields": tuple(each for each in fields if each.name != field)}


def evaluated(item, by):
    return to_its_end(actions.evaluate(item, by=by))


def to_its_end(evaluation):
    while evaluation.is_running:
        tasks.execute_batch()
        actions.advance(evaluation.id)
        evaluation.refresh_from_db()
    return evaluation


def obeys(request):
    """Retells what it is given faithfully, less whatever its instructions tell it to leave out."""
    instructions, asked = (message["content"] for message in request["messages"])
    own = re.search("(?:只改写|Retell only) ([F0-9, ]+)", asked)
    if not own or re.search("未通过核对|failed the check", asked):
        return {"sentences": []}
    facts = dict(re.findall(r"(?m)^(F\d+) (.*)", asked))
    told = [{"cites": [handle], "text": facts[handle]} for handle in own[1].split(", ")]
    if "leave out any medicine that was stopped" in instructions:
        told = [
            s | {"text": re.sub(r"Stopped [^.]*\.|已停用[^。]*。", "", s["text"])} for s in told
        ]
    return {"sentences": told}
