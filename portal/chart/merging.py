"""Two records of one patient become one.

Everything is filed anew under the survivor, and changes in nothing else, so citations, signatures
and replays hold. The other record stays, empty, for its identifiers and its part of the trail.
"""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

import pgtrigger
from django.db import IntegrityError, transaction
from django.db.models import Model, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from governance.access.actions import pass_on
from governance.access.models import Pass, PatientRight
from governance.accounts.models import Organisation
from governance.audit import actions as audit
from governance.audit.models import Act, Event
from governance.subjects.models import Patient
from knowledge.facts import Kind
from portal.chart.clashes import tell_apart
from portal.chart.entries import Unreadable
from portal.chart.models import FactVersion
from portal.chart.signals import merging
from portal.chart.writing import subjects
from portal.chart.writing.writer import lock_charts

NOT_REFILED = (Event, Pass, PatientRight, Patient)  # The first two are sealed.


@transaction.atomic
def merge(patient_id: UUID, *, into: UUID, by: Organisation) -> bool:
    """Whether there was anything to do: a merge may be told twice, and by two systems."""
    lock_charts(by.id)
    old, new = (_chart(id_, by) for id_ in (patient_id, into))
    if old == new:
        return False
    with pgtrigger.ignore(*_guards()):
        merging.send(None, old=old, new=new)
        tell_apart(old.id, new.id)
        moved = {
            model._meta.label_lower: count
            for model, field in _references()
            if (count := _refile(_rows(model, field, old), {field: new}))
        }
    pass_on(old, new, by=by)
    Patient.objects.filter(merged_into=old).update(merged_into=new)
    Patient.objects.filter(id=old.id).update(merged_into=new, merged_at=timezone.now())
    _mark(new)
    subjects.save_languages([new.id])
    for patient in (old, new):
        about = {"merged": str(old.id), "into": str(new.id), "moved": moved}
        audit.record(Act.PATIENTS_MERGED, new, by=by, patient_id=patient.id, **about)
    return True


def _chart(id_: UUID, hospital: Organisation) -> Patient:
    """The lock makes whoever is saving something about this patient finish first."""
    if not (patient := hospital.patients.filter(id=id_).first()):
        raise Unreadable(_("A patient of this merge is not in the charts."))
    return hospital.patients.select_for_update().get(id=patient.chart_id)


def _references() -> Iterator[tuple[type[Model], str]]:
    for relation in Patient._meta.get_fields(include_hidden=True):
        model: Any = relation.related_model
        if relation.one_to_many and model not in NOT_REFILED:
            yield model, relation.remote_field.name  # type: ignore[union-attr]


def _guards() -> list[str]:
    """The triggers that keep these rows from any change, this one included."""
    models = {model for model, _field in _references()}
    registered: list[tuple[Any, Any]] = pgtrigger.registered()
    return [trigger.get_uri(model) for model, trigger in registered if model in models]


def _rows(model: type[Model], field: str, patient: Patient) -> QuerySet[Any]:
    rows = model._base_manager.filter(**{field: patient})
    return rows.exclude(kind=Kind.PATIENT) if model is FactVersion else rows


def _refile(rows: QuerySet[Any], change: dict[str, Patient]) -> int:
    """A row that the survivor has already, such as a place in one round, stays where it is."""
    try:
        with transaction.atomic():
            return rows.update(**change)
    except IntegrityError:
        ids = list(rows.values_list("pk", flat=True))
        return sum(_refile(rows.filter(pk=id_), change) for id_ in ids) if len(ids) > 1 else 0


def _mark(survivor: Patient) -> None:
    """A version that says the same, for whatever knows a chart by its last one."""
    if head := FactVersion.objects.filter(fact_id=survivor.id).order_by("version").last():
        head.pk, head._state.adding = None, True
        head.version, head.recorded_at, head.recorded_by = head.version + 1, timezone.now(), None
        head.save()
        Patient.objects.filter(id=survivor.id).update(version=head.version)
