"""Schemathesis draws calls from our OpenAPI schema, and holds the answers to it."""

import json
import re
from random import Random
from uuid import UUID

import requests
import schemathesis
from hypothesis import strategies as st
from schemathesis.checks import CHECKS, load_all_checks
from schemathesis.core.failures import FailureGroup

from tests.fuzz.sending import encoded
from tests.fuzz.spoiling import changes, spoiled_tree
from tests.routes.walking import JSON

CONFORMANCE = ["status_code_conformance", "content_type_conformance", "response_schema_conformance"]
# Values that get a call past its checks, as drawn ones seldom do.
KNOWN = JSON | {"q": "digoxin", "text": "胸痛3小时，血压 80/50", "question": "血钾 3.1 怎么办"}
KNOWN |= {"orders": [{"text": "华法林 3mg po qd"}], "definition": "surgery"}
IDS = {"patient": "patient_id", "conversation": "conversation_id", "sentence": "sentence_id"}


def operations(sender):
    written = sender.send("doctor", "GET", "/api/v1/schema/?format=json").body
    schema = schemathesis.openapi.from_dict(json.loads(written))
    load_all_checks()
    return [each.ok() for each in schema.get_all_operations()]


def calls(operation):
    if operation.body and not any("json" in each.media_type for each in operation.body):
        cases = operation.as_strategy(body={}, media_type="application/json")  # It takes sound.
        return st.tuples(cases, changes, st.integers(0, 2**64))
    modes = [operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode]
    takes_input = operation.body or operation.query
    return st.tuples(st.one_of(modes) if takes_input else modes[0], changes, st.integers(0, 2**64))


def call(sender, drawn):
    case, edits, chance = drawn[0], drawn[1], Random(drawn[2])
    route, method = re.sub(r"\{(\w+)\}", r"<\1>", case.path), case.method.upper()
    real = KNOWN | {name: str(sender.world.ids[key]) for name, key in IDS.items()}
    body = case.body if isinstance(case.body, dict | list | str | int | float) else {}
    drawn = json.loads(json.dumps({"query": case.query or {}, "body": body}, default=repr))
    known = {part: _with(real, values, chance) for part, values in drawn.items()}
    spoilt = {
        part: spoiled_tree(values, edits, chance) if isinstance(values, dict) else values
        for part, values in known.items()
    }
    people = sender.admitted(route, method) or ["doctor"]
    takes_input = case.operation.body or case.operation.query
    for sent in (drawn, known, spoilt) if takes_input else (drawn,):
        name = people[0] if sent is known else chance.choice([*people, *people, *sender.walkers])
        address = sender.world.address(_with_numbers(route, case, chance))
        address += f"?{encoded(sent['query'])}"
        content = b"" if method == "GET" else json.dumps(sent["body"]).encode()
        if answer := sender.send(name, method, address, content, "application/json"):
            _check(sender.trials, case, answer, f"{name} {method} {address} ".encode() + content)


def _with(real, values, chance):
    if not isinstance(values, dict):
        return values
    return {
        name: real[name] if name in real and chance.random() < 0.9 else value
        for name, value in values.items()
        if name in real or not _is_id(value)
    }


def _is_id(value):
    try:
        return bool(UUID(value))
    except (ValueError, TypeError, AttributeError):
        return False


def _with_numbers(route, case, chance):
    for name, value in (case.path_parameters or {}).items():
        if str(value).isdecimal() and name in ("number", "version") and chance.random() < 0.3:
            route = route.replace(f"<{name}>", chance.choice([str(value), "9" * 30]))
    return route


def _check(trials, case, answer, sent):
    if "event-stream" in answer.headers.get("Content-Type", ""):
        return
    headers = {name: [value] for name, value in answer.headers.items() if name != "cookies"}
    request = requests.Request(case.method, "http://testserver/").prepare()
    response = schemathesis.Response(answer.status, headers, answer.body.encode(), request, 0, True)
    try:
        case.validate_response(response, checks=CHECKS.get_by_names(CONFORMANCE))
    except FailureGroup as group:
        for failure in group.exceptions:
            kind = f"{case.operation.label} {answer.status}: {failure.title}"
            trials.note(kind, sent, failure.message[:250])
