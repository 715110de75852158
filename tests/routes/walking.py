"""Asking for a route as one person, and what is wrong with the answers."""

import re
from collections import namedtuple
from contextlib import contextmanager
from uuid import uuid4
from zlib import crc32

import orjson
from django.db import transaction
from django.test import Client, RequestFactory
from django.test.client import ClientHandler

from portal.feedback.models import Rating
from tests.routes.hospital import NO_OBJECTS, OURS, WHAT, WHO
from tests.routes.rules import BY_THE_CHART
from tests.ward import api_for

Answer = namedtuple("Answer", "status headers body")
METHODS = ("GET", "POST")
INSIDE_THE_ADMIN = ("it", "reviewer", "superuser", "outsider")  # The last has every role.
POSTERS = ("doctor", "it", "compliance")  # Who also post to the pages that they may read.
# Enough for each action to get past its form and as far as its check.
FORM = {"base": 1, "version": 1, "assistant": "discharge-record", "decision": "retire"}
FORM |= {"format": "csv", "archive": "patient", "language": "en"}
FORM |= {"rating": Rating.Value.values[0], "reason": "wrong", "field": "course"}
DELETES = ("/api/v1/runs/<id>/objections/<objection>/",)  # In place of POST.
DELETES += ("/api/v1/conversations/<id>/", "/api/v1/memories/<id>/")
JSON = FORM | {"texts": {"course": "好转。"}, "claim": "a", "sources": ["a"]}
RECALL = "?kind=skill&name=discharge-record"
QUERIES = {
    **dict.fromkeys(["/api/v1/knowledge/search/", "/library/"], "?q=digoxin"),
    **dict.fromkeys(["/compliance/recall/documents/", "/compliance/recall/export/"], RECALL),
    **dict.fromkeys(["/compliance/documents/", "/access/restricted/"], "?q=canary"),
    "/compliance/who-saw/": "?about=<patient_id>",
}
# What differs between any two answers: form tokens, and the address that was asked for.
INCIDENTAL = re.compile(r"\b[0-9A-Za-z]{64}\b|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


class Walker:
    """Asks as one person. Whatever a request writes is undone."""

    handler = ClientHandler(enforce_csrf_checks=False)

    def __init__(self, name, world):
        self.name, self.world, self.page, self.api = name, world, {}, {}
        if person := world.people[name]:
            (client := Client()).force_login(person)
            self.page = {"HTTP_COOKIE": f"sessionid={client.cookies['sessionid'].value}"}
            self.api = api_for(person)._credentials

    def ask(self, method, route, *, is_real=True):
        address = self.world.address(route + QUERIES.get(route, ""), is_real=is_real)
        if route.startswith(("/api/", "/metrics")):
            body = JSON | {"patient": self.world.patient.id if is_real else uuid4()}
            sent = [orjson.dumps(body), "application/json"] if method == "POST" else []
            verb = "DELETE" if sent and route in DELETES else method
            request = RequestFactory().generic(verb, address, *sent, **self.api)
        else:
            sent = [FORM] if method == "POST" else []
            request = getattr(RequestFactory(), method.lower())(address, *sent, **self.page)
        return self.answer(request)

    def get(self, address, credentials):
        return self.answer(RequestFactory().get(address, HTTP_HOST="localhost", **credentials))

    def answer(self, request):
        with undone():
            response = self.handler(request.environ)
            is_endless = response.streaming and response.is_async
            body = b"" if is_endless else response.getvalue()
        headers = dict(response.headers) | {"cookies": sorted(response.cookies)}
        return Answer(response.status_code, headers, body.decode(errors="replace"))


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def is_refusal(answer):
    """The admin answers for an object that it does not find by going back to a list."""
    leads_to = answer.headers.get("Location", "")
    is_lost = leads_to == "/admin/" and "messages" in answer.headers["cookies"]
    is_lost |= (
        leads_to == "/admin/library/document/" and "messages" not in answer.headers["cookies"]
    )
    return answer.status in (401, 403, 404, 405) or "login/?next=" in leads_to or is_lost


def plain(answer):
    headers = {k: v for k, v in answer.headers.items() if k not in ("Expires", "Location")}
    leads_to = re.sub(r"\d+", "", INCIDENTAL.sub("", answer.headers.get("Location", "")))
    return answer.status, headers, leads_to, INCIDENTAL.sub("", answer.body)


def faults(walker, route, rule, unserved, *, is_restricted=False):
    """`unserved` gathers the routes and methods that answer 405, which they do to everyone."""
    name, is_through = walker.name, False
    hidden = hidden_from(walker, route, is_restricted)
    for method in methods(name, route):
        is_admitted = admits(name, route, rule, method, is_restricted)
        if (route, method) in unserved or (is_admitted and is_through and name not in POSTERS):
            continue
        answer = walker.ask(method, route)
        if answer.status == 405:
            unserved.add((route, method))
        is_through |= not is_refusal(answer)
        yield from (f"{method} shows {word}" for word in hidden if word in str(answer))
        if answer.status >= 500 and route != "/health":
            yield f"{method} fails"
        if not is_admitted and not is_refusal(answer):
            yield f"{method} gets through, with {answer.status}"
        must_not_tell = not is_admitted and is_secret(name, route, rule, WHO in hidden)
        if must_not_tell and plain(answer) != plain(walker.ask(method, route, is_real=False)):
            yield f"{method} tells what is forbidden from what is absent"
    if rule.is_exact and not is_through and name in rule.admits("GET", is_restricted=is_restricted):
        yield "is refused"


def methods(name, route):
    """The admin's door stops everyone else alike, so they share its two methods between them."""
    if name in INSIDE_THE_ADMIN or not re.match(r"/admin/\w+/\w+/.", route):
        return METHODS
    return [METHODS[crc32(f"{name}{route}".encode()) % 2]]


def admits(name, route, rule, method, is_restricted):
    admitted = rule.admits(method, is_restricted=is_restricted)
    if name != "outsider":
        return name in admitted
    is_their_own = not names_an_object(route) and not rule.is_about_the_chart
    return bool(admitted) and (is_their_own or "superuser" in admitted)


def hidden_from(walker, route, is_restricted):
    name = walker.name
    if name in (["doctor"] if is_restricted else [*BY_THE_CHART["replayers"].split(), "chief"]):
        return []
    if name == "compliance":
        return [WHAT]
    is_echoed = "<patient_id>" in route + QUERIES.get(route, "")
    ids = [] if is_echoed else [str(walker.world.patient.id)]
    return [WHAT, WHO, *ids, *([OURS] if name in ("outsider", "anonymous") else [])]


def is_secret(name, route, rule, is_unaware):
    """Whether the route's object is one whose existence this person must not learn."""
    if rule.is_about_the_chart or "<patient_id>" in route:
        return is_unaware and name in ("stranger", "trainee", "it", "outsider")
    return name == "outsider" and names_an_object(route)


def names_an_object(route):
    return not set(re.findall(r"<(\w+)>", route)) <= set(NO_OBJECTS)
