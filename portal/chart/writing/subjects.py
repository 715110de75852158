"""Keeps `governance.subjects` in step with the facts about patients and encounters."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from typing import Any
from uuid import UUID

from django.db.models import Count, QuerySet
from django.db.models.expressions import RawSQL

from governance import statements
from governance.accounts.models import Organisation
from governance.subjects.models import Encounter, Patient
from knowledge.facts import Fact, Kind, Status
from portal.chart.entries import Address
from portal.chart.models import FactVersion
from portal.chart.stays import Directory
from portal.chart.times import end_of
from portal.chart.writing.versions import Change

Votes = Counter[tuple[str, str]]  # Facts, by kind and language.

_LANGUAGE = "CASE WHEN id = ANY (%(chinese)s::uuid[]) THEN 'zh' ELSE 'en' END"
_SET_LANGUAGES = f"""
    UPDATE {Patient._meta.db_table} SET language = {_LANGUAGE}
    WHERE id = ANY (%(ids)s::uuid[]) AND language <> {_LANGUAGE} RETURNING 1
"""
_ENCOUNTER_FIELDS = [
    "version",
    "patient",
    "kind",
    "title",
    "is_open",
    "is_withdrawn",
    "start",
    "end",
]


def save_patients(changes: Collection[Change], organisation: Organisation) -> None:
    Patient.objects.bulk_create(
        (_patient(change, organisation) for change in changes),
        update_conflicts=True,
        update_fields=["version", "name", "record_number", "sex", "born"],
        unique_fields=["id"],
    )


def circular(changes: Collection[Change]) -> list[Change]:
    """Those changes to encounters that would make one a part of itself."""
    refused: list[Change] = []
    while changes := [change for change in changes if change not in refused]:
        parents = _parents({change.patient_id for change in changes}, changes)
        if not (found := [c for c in changes if _is_own_part(str(c.fact_id), parents)]):
            break
        refused += found
    return refused


def save_encounters(changes: Collection[Change]) -> None:
    """After the facts are written. A late parent changes the whole of encounters sent before."""
    if not changes:
        return
    Encounter.objects.bulk_create(
        map(_encounter, changes),
        update_conflicts=True,
        update_fields=_ENCOUNTER_FIELDS,
        unique_fields=["id"],
    )
    patients = {c.patient_id for c in changes} | {c.head.patient_id for c in changes if c.head}
    parents, moved = _parents(patients), defaultdict(list)
    for id_, part_of in Encounter.objects.filter(patient__in=patients).values_list("id", "part_of"):
        line = _ancestors(str(id_), parents)
        whole = UUID(line[-1]) if line and str(id_) not in line else None
        if whole != part_of:
            moved[whole].append(id_)
    for whole, ids in moved.items():
        Encounter.objects.filter(id__in=ids).update(part_of=whole)


def save_languages(patient_ids: Collection[UUID]) -> None:
    """Most are settled by their notes or their name, and only the others' charts are read whole."""
    votes = _votes(patient_ids, Kind.NOTE, Kind.PATIENT)
    if unsettled := [id_ for id_ in patient_ids if _by_notes_or_name(votes[id_]) is None]:
        votes |= _votes(unsettled)
    ids = [id_ for id_, counts in votes.items() if counts]
    chinese = [id_ for id_ in ids if _is_chinese(votes[id_])]
    statements.execute(_SET_LANGUAGES, {"ids": ids, "chinese": chinese})


def _votes(patient_ids: Collection[UUID], *kinds: Kind) -> dict[UUID, Votes]:
    votes: dict[UUID, Votes] = defaultdict(Counter)
    for id_, kind, language, count in statements.rows(_counted, list(patient_ids), kinds):
        votes[id_][kind, language] = count
    return votes


def _counted(patient_ids: list[UUID], kinds: tuple[Kind, ...]) -> QuerySet[FactVersion, Any]:
    ids = RawSQL("SELECT unnest(%s::uuid[])", [patient_ids])
    facts = FactVersion.objects.filter(patient__in=ids).current().exclude(name="")
    facts = facts.filter(kind__in=kinds) if kinds else facts
    return facts.values_list("patient", "kind", "language").annotate(Count("id"))


def _by_notes_or_name(counts: Votes) -> bool | None:
    if counts[Kind.NOTE, "zh"] != counts[Kind.NOTE, "en"]:
        return counts[Kind.NOTE, "zh"] > counts[Kind.NOTE, "en"]
    return True if counts[Kind.PATIENT, "zh"] else None


def _is_chinese(counts: Votes) -> bool:
    """Codes often come with English names, so without notes a little Han decides."""
    if (settled := _by_notes_or_name(counts)) is not None:
        return settled
    in_chinese = sum(count for (_kind, language), count in counts.items() if language == "zh")
    return 3 * in_chinese >= counts.total()


def _patient(change: Change, organisation: Organisation) -> Patient:
    fact = change.entry.fact
    return Patient(
        id=change.fact_id,
        organisation=organisation,
        version=change.version,
        name=fact.name,
        record_number=change.entry.record.identifier,
        sex=fact.category,
        born=fact.at.day if fact.at else "",
    )


def _encounter(change: Change) -> Encounter:
    fact = change.entry.fact
    return Encounter(
        id=change.fact_id,
        version=change.version,
        patient_id=change.patient_id,
        kind=fact.category or Encounter.Kind.OTHER,
        title=fact.name,
        is_open=_is_open(fact),
        is_withdrawn=_is_void(change),
        start=fact.at.time if fact.at else None,
        end=end_of(fact.until) if fact.until else None,
    )


def _is_open(encounter: Fact) -> bool:
    """With no status, a stay that has begun and has no end is taken to go on."""
    if encounter.status is Status.UNKNOWN:
        return encounter.category == "inpatient" and bool(encounter.at) and not encounter.until
    return encounter.status is Status.ACTIVE


def _is_void(change: Change) -> bool:
    return change.entry.is_withdrawn or change.entry.fact.status is Status.CANCELLED


def _parents(patient_ids: Collection[UUID], changes: Iterable[Change] = ()) -> dict[str, str]:
    """What each encounter is directly a part of, once these changes are made."""
    stored = FactVersion.objects.filter(patient__in=patient_ids, kind=Kind.ENCOUNTER).current()
    columns = "fact_id", "patient", "issuer", "identifier", "aliases", "encounter"
    rows = {row[0]: row for row in stored.exclude(status=Status.CANCELLED).values_list(*columns)}
    for change in changes:
        entry = change.entry
        rows[change.fact_id] = (
            change.fact_id,
            change.patient_id,
            *entry.address,
            list(entry.aliases),
            entry.encounter,
        )
        if _is_void(change):
            del rows[change.fact_id]
    directories: dict[UUID, Directory] = defaultdict(Directory)
    for id_, patient_id, issuer, identifier, aliases, _link in rows.values():
        directories[patient_id].add(str(id_), issuer, identifier, *aliases)
    return {
        str(id_): parent
        for id_, patient_id, issuer, _identifier, _aliases, link in rows.values()
        if (parent := directories[patient_id].find(Address(issuer, link)))
    }


def _ancestors(id_: str, parents: dict[str, str]) -> list[str]:
    line: dict[str, None] = {}
    while (id_ := parents.get(id_, "")) and id_ not in line:
        line[id_] = None
    return list(line)


def _is_own_part(id_: str, parents: dict[str, str]) -> bool:
    return id_ in _ancestors(id_, parents)
