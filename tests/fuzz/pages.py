"""Pages' own forms and links, each sent back with a field or two spoiled."""

import io
import re
from functools import cache
from random import Random
from typing import NamedTuple
from urllib.parse import parse_qsl, urljoin, urlsplit

import lxml.html
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.fuzz import seeds
from tests.fuzz.running import ROOT
from tests.fuzz.sending import encoded
from tests.fuzz.spoiling import spoiled, spoiled_text
from tests.routes.rules import routes
from tests.routes.walking import FORM, QUERIES

# What makes the product connect to an address is left alone, and so is what ends the session.
CONNECTS = re.compile(r"/admin/(gateway/deployment|tools|printing|interop_\w+)/")
SKIPPED = re.compile(r"/(api|cds-services|health|metrics|login/provider|launch/smart)|logout/")


class Form(NamedTuple):
    person: str
    method: str
    address: str
    fields: dict
    files: tuple = ()  # The names of its fields for files.


def forms(sender, only=""):
    found = {}
    for route in routes():
        if SKIPPED.search(route) or (CONNECTS.match(route) and route.count("/") > 4):
            continue
        if re.search(only, route) and (people := sender.admitted(route, "GET")):
            for form in _forms_at(sender, route, people[0]):
                if not (form.method == "POST" and CONNECTS.match(form.address)):
                    found.setdefault((form.method, form.address, *sorted(form.fields)), form)
    return [form for form in found.values() if not SKIPPED.search(form.address)]


def submit(sender, form, edits, seed):
    chance, fields, address = Random(seed), dict(form.fields), form.address
    for way, value in edits[:2]:
        names = chance.sample(read_by_name(), 8) if chance.random() < 0.2 or not fields else []
        for name in names or [chance.choice(sorted(fields))]:
            edited = spoiled_text(fields.get(name, ""), [(way, value)], chance)
            fields[name] = chance.choice([edited, str(value), "a\0b", "9" * 30, "²"])
    if chance.random() < 0.1:
        address = re.sub(r"/\d+/", f"/{chance.choice(['0', '9' * 30])}/", address)
    htmx = chance.choice([{}, {}, {"HTTP_HX_REQUEST": "true"}])
    if form.method == "GET":
        sender.send(form.person, "GET", f"{address}?{encoded(fields)}", **htmx)
    else:
        sender.send(form.person, "POST", address, encoded(fields).encode(), **htmx)


def upload(sender, form, edits, seed):
    """With its file spoiled, or that file's name, or the envelope."""
    chance = Random(seed)
    fitting = next(each for end, each in _uploads().items() if form.address.endswith(end))
    name, content = chance.choice(fitting)
    content = content.encode() if isinstance(content, str) else content
    part = chance.choice(["file", "file", "file", "name", "envelope"])
    file = io.BytesIO(spoiled(content, edits, chance) if part == "file" else content)
    file.name = spoiled_text(name, edits, chance) if part == "name" else name
    file.name = file.name.encode(errors="ignore").decode()
    fields = {
        name: value or "a" * (name in ("title", "slug")) for name, value in form.fields.items()
    }
    body = encode_multipart(BOUNDARY, fields | dict.fromkeys(form.files[:1], file))
    body = spoiled(body, edits, chance) if part == "envelope" else body
    sender.send(form.person, "POST", form.address, body, MULTIPART_CONTENT)


_uploads = cache(seeds.uploads)


@cache
def read_by_name():
    """What views take from a request without a form."""
    source = "".join(path.read_text() for path in sorted(ROOT.glob("[pakg]*/**/*.py")))
    return sorted(set(re.findall(r'(?:GET|POST)(?:\.get\w*\(|\[)"(\w+)"', source)))


def _forms_at(sender, route, person):
    address = sender.world.address(route + QUERIES.get(route, ""))
    if not (answer := sender.send(person, "GET", address)):
        return
    path = urlsplit(address).path
    if answer.status == 405:
        yield Form(person, "POST", path, {name: str(value) for name, value in FORM.items()})
    if answer.status != 200:
        return
    is_page = "html" in answer.headers["Content-Type"] and answer.body.strip()
    page = lxml.html.fromstring(answer.body.encode() if is_page else "<p>")
    links = [urlsplit(urljoin(path, each)) for each in page.xpath("//a/@href | //@hx-get")]
    asked = [each.query for each in (*links, urlsplit(address)) if each.path == path]
    yield Form(person, "GET", path, dict(parse_qsl("&".join(asked))))
    for form in page.iter("form"):
        method = "POST" if form.get("hx-post") else form.method
        action = urljoin(path, form.get("hx-post") or form.get("hx-get") or form.action or "")
        fields = {
            each.name: "" for each in form.inputs if each.name and each.get("required") is None
        }
        fields |= {
            each.name: each.get("value", "1")
            for each in form.inputs
            if each.get("required") is not None and each.name
        }
        fields |= {name: value for name, value in form.form_values() if value}
        fields.pop("csrfmiddlewaretoken", None)
        files = tuple(form.xpath(".//input[@type='file']/@name"))
        buttons = form.xpath(".//button[@name]") or [None]
        for button in buttons[:3]:
            pressed = {} if button is None else {button.get("name"): button.get("value", "")}
            yield Form(person, method, urlsplit(action).path, fields | pressed, files)
