from datetime import timedelta
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

import httpx
from django.db import connection
from django.utils import timezone

from governance.access.actions import create_care_team
from portal.launcher.crew import Crew
from tests.benchmarks.prescriptions.measure import prescription, stocked_hospital
from tests.benchmarks.runs.watching import processor_seconds
from tests.benchmarks.ward.hospital import serve
from tests.portal.interop.hooks.calling import approve_caller, bundle, call, order, patient, token
from tests.ward import Chart

DAYS = {"small": 3, "large": 30, "very large": 300}  # Of one stay, which is still going on.
RESULTS_A_DAY, NOTES_A_DAY, ORDERS_A_DAY, CURRENT, DRAFTS = 100, 3, 5, 15, 5
TESTS = ["血钾", "血钠", "血糖", "肌酐", "尿素", "乳酸", "血氯", "血钙", "血镁", "血磷"]
NOTE = "神志清，精神可，无发热，无胸闷气促。查体：双肺呼吸音粗，心律齐，腹软。继续抗感染治疗。"


def measure(options):
    doctor, reviewer = stocked_hospital(options)
    team = create_care_team("Ward", members=[doctor], by=doctor.organisation)
    with TemporaryDirectory() as folder:
        facts = {name: chart(name, days, Path(folder), team) for name, days in DAYS.items()}
    connection.cursor().execute("ANALYZE")
    approve_caller(reviewer, language="zh")
    with Crew("hooks") as crew, httpx.Client(timeout=60, trust_env=False) as client:
        site, random = serve(crew), Random(1)
        figures = {"first call ms": round(timed(client, site, "order-sign", "small", random), 1)}
        for name, count in facts.items():
            for hook in ("order-sign", "order-select", "patient-view"):
                spent = processor_seconds([crew]).total()
                times = [timed(client, site, hook, name, random) for _ in range(options.calls)]
                spent = processor_seconds([crew]).total() - spent
                figures[f"{name}, {count} facts, {hook}"] = {
                    "first ms": round(times[0]),
                    "median ms": round(median(times)),
                    "p95 ms": round(quantiles(times, n=20, method="inclusive")[-1]),
                    "web CPU ms": round(spent / options.calls * 1000),
                }
    return figures


def chart(name, days, folder, team):
    made, random, today = Chart(name, name, folder, team), Random(days), timezone.localdate()
    start = today - timedelta(days)
    made.resources["stay"] |= {"status": "in-progress", "period": {"start": str(start)}}
    for day in (start + timedelta(n) for n in range(days)):
        for n in range(RESULTS_A_DAY):
            test = TESTS[n % len(TESTS)]
            unit = "umol/L" if test == "肌酐" else "mmol/L"
            made.result(f"{day}-{n}", test, random.randint(80, 90), day, flag="N", unit=unit)
        for n in range(NOTES_A_DAY):
            made.note(
                f"{day}-note{n}", "日常病程记录", f"{day} {n} {NOTE * 8}", f"{day}T1{n}:00:00Z"
            )
        for n, line in enumerate(prescription(random, ORDERS_A_DAY)):
            drug = {"medicationCodeableConcept": {"text": line}, "authoredOn": str(day)}
            status = "active" if (today - day).days <= 2 else "stopped"
            made.put("MedicationRequest", f"{day}-order{n}", status=status, **drug)
    return len(made.load().resources)


def timed(client, site, hook, number, random):
    """No two calls have the same drugs."""
    lines = prescription(random, DRAFTS + CURRENT)
    drafts = [order(f"d{n}", line) for n, line in enumerate(lines[:DRAFTS])]
    current = bundle(*(order(f"c{n}", line, "active") for n, line in enumerate(lines[DRAFTS:])))
    chosen = {"selections": ["MedicationRequest/d0"]}
    body = call(hook, *drafts, context=chosen, patient=patient(number), orders=current)
    address = f"{site}/cds-services/{hook}"
    signed, start = {"Authorization": f"Bearer {token(address)}"}, perf_counter()
    answer = client.post(address, json=body, headers=signed)
    elapsed = perf_counter() - start
    assert "links" in answer.raise_for_status().json()["cards"][0], "The chart was not read."
    return elapsed * 1000
