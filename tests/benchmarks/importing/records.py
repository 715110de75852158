"""A hospital's records at any size: the demo's cases, each time about another patient.

Every copy has its own ids, number, name, days, minutes and values, and so has every note. A stay
also gets more rounds of its measurements, and the doses that nurses gave.
"""

import re
from base64 import b64decode, b64encode
from datetime import date, datetime, timedelta
from functools import cache
from random import Random
from uuid import UUID

import orjson

from portal.demo.bundles import ZONE, bundles

STAFF = 400
YEARS = 3
_REFERENCE = re.compile(rb'"(\w+/DEMO-[\d-]+)"')
_TIME = re.compile(rb'"(\d{4}-\d\d-\d\d)T(\d\d):\d\d:\d\d')
_LAST_DIGIT = re.compile(r"(?<=\d\.)\d(?!\d)")
_SURNAMES, _GIVEN = "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林", "建国秀英桂兰志强丽娟海燕文军春梅晓明"
_AUTHORS = {"Observation": "performer", "MedicationRequest": "requester", "Condition": "recorder"}


class Hospital:
    def __init__(self, seed):
        self._random, self._seed, self._count = Random(seed), seed, 0
        today = datetime.now(ZONE).replace(hour=0, minute=0, second=0, microsecond=0)
        self._cases = [[e["resource"] for e in b["entry"]] for b in bundles(today).values()]
        self.staff = [
            {"resourceType": "Practitioner", "id": self._id(), "name": [{"text": self._name()}]}
            for _ in range(STAFF)
        ]

    def charts(self, resources):
        """Lists of one patient's resources, so many in all. The last is cut short."""
        while resources > 0:
            yield (chart := self._chart()[:resources])
            resources -= len(chart)

    def _chart(self):
        case, days = self._random.choice(self._cases), self._random.randrange(365 * YEARS)
        ids = {f"{each['resourceType']}/{each['id']}".encode(): self._id() for each in case}
        time = cache(self._time)  # What was measured together stays together.

        def moved(resource, id_, earlier=0):
            text = _REFERENCE.sub(
                lambda m: b'"%s/%s"' % (m[1].partition(b"/")[0], ids[m[1]].encode()),
                orjson.dumps(resource),
            )
            text = _TIME.sub(lambda m: time(m[1], m[2], days + earlier), text)
            return self._varied(orjson.loads(text) | {"id": id_}, days)

        chart = []
        for resource, id_ in zip(case, ids.values(), strict=True):
            chart.append(moved(resource, id_))
            for n, more in enumerate(self._following(resource), 1):
                chart.append(moved(more, self._id(), earlier=n))
        return chart

    def _following(self, resource):
        if resource["resourceType"] == "Observation":
            return [resource] * self._random.randrange(3)
        if resource["resourceType"] == "MedicationRequest" and "authoredOn" in resource:
            return [_dose_of(resource)] * self._random.randrange(5)
        return []

    def _varied(self, resource, days):
        random, type_ = self._random, resource["resourceType"]
        changed = datetime.now(ZONE).date() - timedelta(days=days)
        clock = f"{random.randrange(24):02}:{random.randrange(60):02}:{random.randrange(60):02}"
        resource["meta"] = {"versionId": "1", "lastUpdated": f"{changed}T{clock}.000+08:00"}
        if type_ not in ("Patient", "Condition", "AllergyIntolerance"):
            resource.setdefault("status", "unknown")  # The peer refuses what the demo leaves out.
        if element := _AUTHORS.get(type_):
            author = {"reference": f"Practitioner/{random.choice(self.staff)['id']}"}
            resource[element] = [author] if element == "performer" else author
        for part in (resource, *resource.get("component", ())):
            if quantity := part.get("valueQuantity"):
                digits = 2 if isinstance(quantity["value"], float) else None
                quantity["value"] = round(quantity["value"] * random.uniform(0.95, 1.05), digits)
        if type_ == "Patient":
            self._count += 1
            resource["identifier"][0]["value"] = f"{self._seed}{self._count:07}"
            resource["name"] = [{"text": self._name()}]
        if type_ == "DocumentReference":
            attachment = resource["content"][0]["attachment"]
            text = b64decode(attachment["data"]).decode()
            text = _LAST_DIGIT.sub(lambda _: str(random.randrange(10)), text)
            attachment["data"] = b64encode(f"{text}{changed} {clock}\n".encode()).decode()
        return resource

    def _time(self, day, hour, days):
        day = date.fromisoformat(day.decode()) - timedelta(days=days)
        minute, second = divmod(self._random.randrange(3600), 60)
        return b'"%sT%s:%02d:%02d' % (str(day).encode(), hour, minute, second)

    def _id(self):
        return str(UUID(int=self._random.getrandbits(128), version=4))

    def _name(self):
        return self._random.choice(_SURNAMES) + "".join(self._random.sample(_GIVEN, 2))


def _dose_of(order):
    dosage = order.get("dosageInstruction", [{}])[0]
    dose = dosage.get("doseAndRate", [{}])[0].get("doseQuantity")
    given = {"text": dosage.get("text"), "route": dosage.get("route"), "dose": dose}
    return {
        "resourceType": "MedicationAdministration",
        "status": "completed",
        "subject": order["subject"],
        "context": order["encounter"],
        "request": {"reference": f"MedicationRequest/{order['id']}"},
        "medicationCodeableConcept": order["medicationCodeableConcept"],
        "effectiveDateTime": order["authoredOn"],
        "dosage": {key: value for key, value in given.items() if value},
    }
