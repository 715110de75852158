"""One doctor, who reads a chart and drafts and signs a note every three minutes, without a break.

That is 160 notes in eight hours: the pace of a crowded clinic, and far above a ward's.
"""

import asyncio
from dataclasses import dataclass
from itertools import cycle
from time import monotonic
from uuid import uuid4

from tests.benchmarks.crowd.browser import Wrong

# Each step, and the seconds from its click to the next.
ROUND = {
    "home": 10,
    "patients": 5,
    "chart": 100,  # With the patient.
    "draft": 30,  # It is written, and read.
    "adopt": 10,
    "save": 10,
    "sign": 5,
    "worklist": 10,
}
NEED_A_DRAFT = ("adopt", "save", "sign")
COUNT_SECONDS = 20  # As in static/worklist.js.


@dataclass(frozen=True)
class Note:
    patient: str
    encounter: str
    assistant: str


@dataclass(frozen=True)
class Shift:
    doctor_id: int
    session: str
    last_run: str
    notes: list


def steps_from(place):
    """For a doctor who is this far (0 to 1) into a round: the steps that must have been taken,
    and those to come, each with the second at which it is due."""
    names, due = list(ROUND), -place * sum(ROUND.values())
    while due < 0:
        due += ROUND[names[0]]
        names.append(names.pop(0))
    taken = names[names.index("draft") :] if names[0] in NEED_A_DRAFT else []

    def to_come(due):
        for name in cycle(names):
            yield name, due
            due += ROUND[name]

    return taken, to_come(due)


class Doctor:
    def __init__(self, shift, browser, place):
        self.shift, self.browser, self.place = shift, browser, place
        self.notes = iter(shift.notes)
        self.note = next(self.notes)
        self.taken, self.to_come = steps_from(place)

    async def arrive(self):
        await self.browser.ask("account", "/password/")  # Any form sets the CSRF cookie.
        await self.browser.follow(self.shift.last_run)
        for name in self.taken:
            await getattr(self, name)()

    async def work(self, start, seconds, haste):
        """Steps are due by the clock, so a slow server gets no less to do."""
        for name, due in self.to_come:
            if due / haste >= seconds:
                return
            await asyncio.sleep(start + due / haste - monotonic())
            await getattr(self, name)()

    async def count_tasks(self, start, seconds):
        due = self.place * 7 % 1 * COUNT_SECONDS
        while due < seconds:
            await asyncio.sleep(start + due - monotonic())
            await self.browser.ask("count of tasks", "/worklist/count/", **{"HX-Request": "true"})
            due += COUNT_SECONDS

    async def home(self):
        await self.browser.show("home", "/")

    async def patients(self):
        await self.browser.show("patients", "/patients/")

    async def chart(self):
        await self.browser.show("chart", f"/patients/{self.note.patient}/")

    async def draft(self):
        """As static/review.js does: the draft again after each piece of news, one at a time."""
        note, browser = self.note, self.browser
        asked = {"assistant": note.assistant, "encounter": note.encounter, "key": str(uuid4())}
        self.page = shown = await browser.show("start", f"/patients/{note.patient}/runs/", asked)
        await browser.follow(self.page.base_url)
        while not shown.xpath("//*[@id='draft'][@data-finished]"):
            await browser.news.wait()
            browser.news.clear()
            chosen = "?chosen" if shown.xpath("//*[contains(@class, 'sentences')]/*") else ""
            shown = await browser.show("live draft", f"{self.page.base_url}draft/{chosen}")
        if (state := shown.xpath("string(//*[@id='draft']/@data-state)")) != "succeeded":
            raise Wrong(f"{note.assistant}: {state}")
        self.form = dict(self.page.get_element_by_id("editor").form_values())
        for paragraph in shown.xpath("//*[@data-field][.//*[@data-adopt]]"):
            self.form[f"text-{paragraph.get('data-field')}"] = paragraph.get("data-text")

    async def adopt(self):
        """The editor keeps its text on the server as soon as it has any."""
        form = self.form | {"keep": self.shift.doctor_id}
        kept = (await self.browser.ask("adopt", self.page.base_url, form)).json()
        self.form |= {"copy": kept["copy"], "turn": kept["turn"]}

    async def save(self):
        self.page = await self.browser.show("save", self.page.base_url, self.form | {"finish": ""})

    async def sign(self):
        if not (found := self.page.xpath("//form[@id='sign']/@action")):
            raise Wrong(f"{self.note.assistant} could not be signed")
        page = await self.browser.show("sign", found[0], {"despite_faults": ""})
        if page.xpath("//form[@id='sign']"):
            raise Wrong(f"{self.note.assistant} was not signed")
        self.note = next(self.notes)

    async def worklist(self):
        await self.browser.show("worklist", "/worklist/")
