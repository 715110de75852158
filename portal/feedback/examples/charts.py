"""Facts, written in the format of a synthetic chart. Authors, wards and ids have no place in it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from knowledge.facts import Fact, Flag, Moment, Quantity, Status
from portal.demo.elements import LOINC

Stay = tuple[str, str, Moment | None, Moment | None]  # Its kind, title, start and end.

CONDITIONS = {
    Status.ACTIVE: "active",
    Status.RESOLVED: "resolved",
    Status.SUSPECTED: "provisional",
    Status.REFUTED: "refuted",
}
COURSES = {
    Status.ACTIVE: "active",
    Status.DONE: "completed",
    Status.HELD: "on-hold",
    Status.STOPPED: "stopped",
    Status.CANCELLED: "cancelled",
    Status.PENDING: "draft",
}
PROCEDURES = COURSES | {
    Status.ACTIVE: "in-progress",
    Status.PENDING: "preparation",
    Status.CANCELLED: "not-done",
}
FLAGS = {Flag.CRITICAL_LOW: "LL", Flag.CRITICAL_HIGH: "HH", Flag.ABNORMAL: "A", Flag.CRITICAL: "A"}
DIAGNOSES = {"admission": "admission_diagnoses", "discharge": "discharge_diagnoses"}
MEDICINES = {"order": "orders", "discharge": "discharge_orders", "home": "home_medicines"}


class Writer:
    """`last_day` becomes yesterday."""

    def __init__(self, stays: Mapping[str | None, Stay], last_day: date) -> None:
        self.stays, self.last_day = stays, last_day
        self.chart: dict[str, Any] = defaultdict(list, measures={})
        self.encounters: dict[str | None, dict[str, Any]] = {}
        self.keys: dict[str, str] = {}  # Of the measures, by their rows.

    def write(self, facts: Sequence[Fact]) -> dict[str, Any]:
        for fact in sorted(facts, key=lambda fact: fact.rank or len(facts)):
            if add := getattr(self, f"_{fact.kind}", None):
                add(fact)
        encounters = [self._stay(key) | self.encounters.get(key, {}) for key in self.stays]
        return {name: rows for name, rows in self.chart.items() if rows} | {
            "encounters": encounters
        }

    def _stay(self, key: str | None) -> dict[str, str]:
        kind, title, start, end = self.stays[key]
        return {"kind": kind, "title": title, "start": self.when(start), "end": self.when(end)}

    def _allergy(self, fact: Fact) -> None:
        if fact.status not in (Status.REFUTED, Status.RESOLVED):
            self.chart["allergies"].append(_row(fact.name, self.when(fact.at), fact.text))

    def _condition(self, fact: Fact) -> None:
        row = _row(fact.name, "", self.when(fact.at), CONDITIONS.get(fact.status, "missing"))
        if fact.category == "problem":
            self.chart["problems"].append(row)
        else:
            self._in(fact, DIAGNOSES.get(fact.category, "diagnoses"), []).append(row)

    def _medicine(self, fact: Fact) -> None:
        if section := MEDICINES.get(fact.category):
            how = str(fact.quantity or ""), fact.route, fact.frequency + " prn" * fact.as_needed
            period = self.when(fact.at), self.when(fact.until)
            row = _row(fact.name, *how, *period, COURSES.get(fact.status, "missing"), fact.reason)
            self._in(fact, section, []).append(row)

    def _observation(self, fact: Fact) -> None:
        amounts = [each for each in (fact.quantity, *(p.quantity for p in fact.parts)) if each]
        if not (value := "/".join(map(_number, amounts)) or " ".join(fact.text.split())):
            return
        ends = ["" if end is None else f"{end:f}" for end in (fact.low, fact.high)]
        loinc = next((code.code for code in fact.codes if code.system == LOINC), "")
        unit = amounts[0].unit if amounts else ""
        measure = _row(fact.name, unit, "..".join(ends) if any(ends) else "", loinc)
        key = self.keys.setdefault(measure, f"m{len(self.keys) + 1}")
        self.chart["measures"][key] = measure
        table = self._in(fact, "vitals" if fact.category == "vital" else "results", {})
        flag = FLAGS.get(fact.flag, "") if fact.flag else ""
        if fact.flag in (Flag.LOW, Flag.HIGH) and not any(ends):
            flag = "A"  # The format tells low from high only by a range.
        table.setdefault(self.when(fact.at), {})[key] = f"{value} {flag}".strip()

    def _report(self, fact: Fact) -> None:
        status = "preliminary" if fact.status is Status.PRELIMINARY else ""
        self._text(fact, "reports", _row(self.when(fact.at), fact.name, fact.category, status))

    def _procedure(self, fact: Fact) -> None:
        status = PROCEDURES.get(fact.status, "missing")
        row = _row(self.when(fact.at), fact.name, fact.category, fact.site, status)
        self._in(fact, "procedures", []).append(row)

    def _note(self, fact: Fact) -> None:
        self._text(fact, "notes", _row(self.when(fact.at) or "-1", fact.name or fact.category))

    def _text(self, fact: Fact, section: str, heading: str) -> None:
        texts = self._in(fact, section, {})
        texts[heading] = f"{texts.get(heading, '')}\n{fact.text}".strip()

    def _in(self, fact: Fact, section: str, empty: Any) -> Any:
        """What belongs to no encounter goes with the first."""
        key = fact.encounter if fact.encounter in self.stays else next(iter(self.stays))
        return self.encounters.setdefault(key, {}).setdefault(section, empty)

    def when(self, moment: Moment | None) -> str:
        """The format has no days to come."""
        if moment is None or (days := (moment.time.date() - self.last_day).days - 1) >= 0:
            return ""
        clock = {"minute": f" {moment.time:%H:%M}", "day": ""}
        return f"{days}{clock.get(moment.precision, f' {moment.precision}')}"


def _row(*cells: str) -> str:
    return " | ".join(" ".join(cell.replace("|", "/").split()) for cell in cells).rstrip("| ")


def _number(quantity: Quantity) -> str:
    return f"{quantity.comparator}{quantity.value:f}"
