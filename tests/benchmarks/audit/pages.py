"""Each kind of page over HTTP, with other values each time, so that little is in any cache."""

import sys
from datetime import date, timedelta
from random import Random
from statistics import median, quantiles
from time import perf_counter
from urllib.parse import urlencode

import httpx
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from governance.access.models import EmergencyAccess
from governance.audit.models import Event
from portal.compliance.tabs import TABS
from tests.benchmarks.audit.year import DAYS

TIMES = 20
MAY_BE_EMPTY = ("person_and_seldom_model", "act_that_never_happened", "queue_volume")


def kinds(year, events):
    """By name, a function that gives an address."""
    random, busiest, regular = Random(1), year.staff[0].id, year.patients[0]
    overrides = list(Event.objects.filter(act="overrode").values_list("id", flat=True)[:TIMES])
    emergencies = list(EmergencyAccess.objects.values_list("id", flat=True))

    def trail(**asked):
        return f"?{urlencode(asked)}"

    def person():
        return random.choice(year.staff)

    def patient():
        return random.choice(year.patients)

    def deep():
        return random.randint(events // 10, events // 2)

    def days(length):
        since = date.today() - timedelta(random.randint(length, DAYS))  # noqa: DTZ011
        return {"since": since, "until": since + timedelta(length - 1)}

    return {
        "everything": trail,
        "everything_deep": lambda: trail(before=deep()),
        "tab": lambda: trail(tab=random.choice(list(TABS)), before=deep()),
        "common_act": lambda: trail(act="tool_called", before=deep()),
        "rare_act": lambda: trail(act="trail_read", before=deep()),
        "act_that_never_happened": lambda: trail(act="previewed"),
        "one_day": lambda: trail(**days(1)),
        "patient": lambda: trail(about=patient().id),
        "patient_by_number": lambda: trail(patient=patient().record_number),
        "patient_by_name": lambda: trail(patient=patient().name),
        "regular_patient_deep": lambda: trail(about=regular.id, before=deep()),
        "person": lambda: trail(person=person().username),
        "busiest_person_deep": lambda: trail(actor=busiest, before=deep()),
        "person_act_and_month": lambda: trail(actor=person().id, act="chart_read", **days(90)),
        "person_and_patient": lambda: trail(actor=busiest, about=regular.id, before=deep()),
        "common_model": lambda: trail(deployment="local"),
        "retired_model": lambda: trail(deployment="retired"),
        "seldom_model": lambda: trail(deployment="seldom"),
        "person_and_seldom_model": lambda: trail(actor=busiest, deployment="seldom"),
        "all_five": lambda: trail(
            about=regular.id, actor=busiest, act="model_called", deployment="local", **days(300)
        ),
        "who_saw": lambda: f"who-saw/{trail(about=patient().id)}",
        "who_saw_a_regular": lambda: f"who-saw/{trail(about=regular.id)}",
        "queue_emergencies": lambda: "queues/emergencies/",
        "queue_overrides": lambda: "queues/overrides/",
        "queue_overrides_closed_deep": lambda: "queues/overrides/?closed=1&page=1000",
        "queue_volume": lambda: "queues/volume/",
        "item_emergency": lambda: f"queues/emergencies/{random.choice(emergencies)}/",
        "item_override": lambda: f"queues/overrides/{random.choice(overrides)}/",
        "overview": lambda: "overview/",
    }


def browse(site, year, options):
    """The figures, and what was wrong."""
    (inside := Client()).force_login(year.officer)
    cookies = {name: morsel.value for name, morsel in inside.cookies.items()}
    figures, wrong = {}, []
    with httpx.Client(base_url=f"{site}/compliance/", cookies=cookies, trust_env=False) as client:
        for address in ("", "overview/", "who-saw/", "queues/volume/"):  # Templates are compiled.
            client.get(address, timeout=60)
        for name, address in kinds(year, options.events).items():
            times, pages = zip(*(_timed(client, address()) for _ in range(TIMES)), strict=True)
            p95 = quantiles(times, n=20, method="inclusive")[-1]
            figures[name] = {"p50_ms": round(median(times), 1), "p95_ms": round(p95, 1)}
            if any(page.status_code != 200 for page in pages):
                wrong.append(f"{name} failed")
            elif name not in MAY_BE_EMPTY and not any(map(_has_findings, pages)):
                wrong.append(f"{name} found nothing")
            if options.plans:
                _explain(name, inside, address())
    return figures, wrong


def _timed(client, address):
    began = perf_counter()
    page = client.get(address, timeout=60)
    return (perf_counter() - began) * 1000, page


def _has_findings(page):
    return any(mark in page.text for mark in ("<td", "about=", 'class="count"'))


def _explain(name, client, address):
    with CaptureQueriesContext(connection) as queries:
        client.get(f"/compliance/{address}", headers={"Host": "localhost"})
    plans = [_plan(each["sql"]) for each in queries if each["sql"].split()[0] == "SELECT"]
    slowest = max(plans, key=lambda lines: float(lines[-1].split()[-2]))
    print(name, *slowest, sep="\n", file=sys.stderr)


def _plan(sql):
    with connection.cursor() as cursor:
        cursor.execute(f"EXPLAIN (ANALYZE, COSTS OFF) {sql}")
        return [line[:200] for (line,) in cursor]
