"""The case itself, the audit events about its patient, and who the people in them are."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import Q
from django.utils import timezone

from governance.access.models import Pass
from governance.accounts.models import User
from governance.audit.models import Act, Event
from portal.compliance.details import in_words
from portal.inquiries.cases.files import HOSPITAL, File, data, readable
from portal.inquiries.models import Case, Seal

IDS = ("patients", "sources")  # Lists that only a program would read.


def files(seal: Seal) -> Iterator[File]:
    case = seal.case
    listed = Q(act=Act.PATIENTS_LISTED, detail__patients__contains=[str(case.patient_id)])
    about = Event.objects.filter(Q(patient=case.patient_id) | listed)
    events = list(about.order_by("at", "id").values())
    people = {each.id: each for each in User.objects.filter(id__in=about.values("actor"))}
    for event in events:
        event["actor"] = str(people.get(event["actor_id"], ""))
    yield data(
        f"{HOSPITAL}/case",
        {**Case.objects.filter(id=case.id).values().get(), "sealed_at": seal.sealed_at},
    )
    yield data(f"{HOSPITAL}/events", events)
    yield data(f"{HOSPITAL}/access", list(Pass.objects.filter(patient=case.patient_id).values()))
    yield from readable(
        f"{HOSPITAL}/trail", "trail", lambda: {"seal": seal, "events": _lines(events)}
    )


def _lines(events: Iterable[dict[str, Any]]) -> Iterator[tuple[str, str, str, str]]:
    acts, zone = {act: str(label) for act, label in Act.choices}, timezone.get_current_timezone()
    for event in events:
        said = (in_words(name, value) for name, value in event["detail"].items() if name not in IDS)
        details = [
            event["target_type"],
            *(f"{name}: {value}" for name, value in said if value),
            event["address"],
        ]
        time = f"{event['at'].astimezone(zone):%Y-%m-%d %H:%M:%S}"
        yield (
            time,
            event["actor"],
            acts.get(event["act"], event["act"]),
            " · ".join(filter(None, details)),
        )
