"""The files in which a record system hands its records over. Each writer returns how many."""

import csv
from contextlib import ExitStack
from itertools import chain, islice, zip_longest

import orjson

from tests.benchmarks.importing.records import Hospital

BASE = "https://his.example/fhir"
BEDS = 500
HEADERS = ["病案号", "姓名", "项目代码", "项目名称", "结果", "单位", "参考范围", "采样时间"]


def ndjson(folder, resources, seed):
    """A bulk export: a file for each type."""
    hospital, files = Hospital(seed), {}
    folder.mkdir(parents=True)
    with ExitStack() as stack:
        for resource in _mingled(_with_staff(hospital, resources)):
            if (type_ := resource["resourceType"]) not in files:
                files[type_] = stack.enter_context((folder / f"{type_}.ndjson").open("wb"))
            files[type_].write(orjson.dumps(resource, option=orjson.OPT_APPEND_NEWLINE))
    return resources


def bundles(folder, resources, seed):
    """A Bundle for each patient, and one for the staff."""
    folder.mkdir(parents=True)
    for number, chart in enumerate(_with_staff(Hospital(seed), resources)):
        entries = [
            {"fullUrl": f"{BASE}/{each['resourceType']}/{each['id']}", "resource": each}
            for each in chart
        ]
        bundle = {"resourceType": "Bundle", "type": "collection", "entry": entries}
        (folder / f"{number:06}.json").write_bytes(orjson.dumps(bundle, option=orjson.OPT_INDENT_2))
    return resources


def table(folder, rows, seed):
    """A laboratory's results as CSV, for patients who are not here yet."""
    folder.mkdir(parents=True)
    results = (row for chart in Hospital(seed).charts(10 * rows) for row in _results(chart))
    with (folder / "检验结果.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(HEADERS)
        writer.writerows(islice(results, rows))
    return rows


def _with_staff(hospital, resources):
    yield (staff := hospital.staff[:resources])
    yield from hospital.charts(resources - len(staff))


def _mingled(charts):
    """A record system files as things happen, so those who are in together take turns."""
    while together := list(islice(charts, BEDS)):
        yield from filter(None, chain.from_iterable(zip_longest(*together)))


def _results(chart):
    who = chart[0]["identifier"][0]["value"], chart[0]["name"][0]["text"]
    for each in chart:
        if quantity := each.get("valueQuantity"):
            limits = each.get("referenceRange", [{}])[0]
            normal = "-".join(str(limits[end]["value"]) for end in ("low", "high") if end in limits)
            code = each["code"].get("coding", [{}])[0].get("code", "")
            value = quantity["value"], quantity.get("unit", ""), normal if "-" in normal else ""
            at = each["effectiveDateTime"][:19].replace("T", " ")
            yield [*who, code, each["code"]["text"], *value, at]
