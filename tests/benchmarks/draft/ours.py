"""Our side, as a doctor's browser meets it: over HTTP, through the web server and the worker."""

from dataclasses import dataclass
from time import perf_counter

import httpx
from django.test import Client

from agents.runs.candidates import candidate_of
from agents.runs.models import Run


@dataclass(frozen=True)
class Drafted:
    run: Run
    first_cards: float  # Seconds from the click, as is `ready`.
    ready: float

    @property
    def note(self):
        paragraphs = candidate_of(self.run).paragraphs
        return "\n".join(f"{p.title}: {p.text}" for p in paragraphs if p.text)


class Doctor:
    """Makes the requests that static/review.js makes, in the same order."""

    def __init__(self, site, user):
        session = Client()
        session.force_login(user)
        cookies = {"sessionid": session.cookies["sessionid"].value}
        self.http = httpx.Client(base_url=site, cookies=cookies, timeout=900, trust_env=False)
        self.http.get("/account/")  # Any form sets the CSRF cookie.

    def draft(self, assistant, encounter):
        asked = {"assistant": assistant, "encounter": encounter.id, "language": "en"}
        asked["csrfmiddlewaretoken"] = self.http.cookies["csrftoken"]
        started, first_cards = perf_counter(), None
        url = self.http.post(f"/patients/{encounter.patient_id}/runs/", data=asked).headers[
            "location"
        ]
        for html in self._showings(url):
            if first_cards is None and 'class="source"' in html:
                first_cards = perf_counter() - started
            if "data-finished" in html:
                break
        ready = perf_counter() - started
        return Drafted(Run.objects.get(id=url.split("/")[-2]), first_cards, ready)

    def _showings(self, url):
        yield (html := self.http.get(url).text)
        chosen = False
        while True:
            with self.http.stream("GET", f"{url}events/") as news:
                for _ in news.iter_raw():
                    chosen = chosen or 'class="source"' in html
                    yield (html := self.http.get(f"{url}draft/{'?chosen' * chosen}").text)
