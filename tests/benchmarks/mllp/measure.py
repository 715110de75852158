from contextlib import closing
from statistics import quantiles
from time import perf_counter, process_time

from hl7.client import MLLPClient

from governance.accounts.models import Organisation
from governance.approval.models import State
from portal.chart.models import FactVersion
from portal.interop.hl7.listener import Listener
from portal.launcher.ports import LOOPBACK, any_free
from tests.portal.interop.hl7.samples import a_sender, adt, message, obr, obx, oru, pid, pv1

TESTS = ("钾", "钠", "氯", "钙", "肌酐", "尿素", "葡萄糖", "白蛋白", "总胆红素", "尿酸")


def stay(number):
    who, visit = pid(f"P{number}"), f"V{number}"
    yield adt("A01", "AL1|1||^青霉素", "DG1|1||J18.9^肺炎^I10|||A", who=who, visit=visit, f7="D1")
    for order, drug in enumerate(("阿司匹林", "美托洛尔", "阿托伐他汀")):
        item = f"ORC|NW|{visit}-{order}", f"RXO|{order}^{drug}|25||mg", "RXR|PO", "TQ1|||QD"
        yield message("OMP^O09", who, pv1(visit), *item, at=f"081{order}")
    for hour in range(10, 15):
        results = (
            obx(f"{hour}.{at}", item=f"T{at}^{name}", f7="3-9", f8="H")
            for at, name in enumerate(TESTS)
        )
        sample = obr(f"{visit}-{hour}", f7=f"20260301{hour}00")
        yield oru(*results, who=f"{who}\r{pv1(visit)}", order=sample, at=f"{hour}30")
    yield adt("A03", who=who, visit=visit, at="1800")


def timed(client, messages):
    waits, accepted, cpu = [], 0, process_time()
    for each in messages:
        start = perf_counter()
        accepted += b"MSA|AA" in client.send_message(each)
        waits.append(perf_counter() - start)
    cuts = quantiles(waits, n=20)
    return {
        "accepted": accepted,
        "per_second": round(len(waits) / sum(waits)),
        "p50_ms": round(1000 * cuts[9], 1),
        "p95_ms": round(1000 * cuts[18], 1),
        "cpu_ms_each": round(1000 * (process_time() - cpu) / len(waits), 1),
    }


def measure(options):
    hospital = Organisation.objects.create(slug="hospital", name="第一医院")
    link = a_sender(hospital, state=State.APPROVED, port=any_free())
    messages = [each for number in range(options.stays) for each in stay(number)]
    with closing(Listener(LOOPBACK)) as listener:
        listener.refresh()
        with MLLPClient(LOOPBACK, link.port, encoding="gbk") as client:
            figures = {"new": timed(client, messages), "resent": timed(client, messages)}
    results = FactVersion.objects.filter(kind="observation").count()
    wrong = [name for name, each in figures.items() if each["accepted"] != len(messages)]
    return figures | {"wrong": wrong + ["results"] * (results != 50 * options.stays)}
