from collections.abc import Collection
from dataclasses import replace
from uuid import UUID

from django.utils.translation import gettext as _

from governance import sources
from governance.access.rights import Right, patient_for
from governance.accounts.models import User
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Absent, Invalid, write
from governance.sources import Source
from knowledge.facts import Shown, Status
from portal.chart.current import Chart
from portal.worklist.actions.guards import noted, require_own_and_current
from portal.worklist.changes import chart_ids
from portal.worklist.models import Acknowledgement
from portal.worklist.moving import lock
from portal.worklist.settling import settle_all


@write
def acknowledge(
    results: Collection[Source], note: str = "", *, patient_id: UUID, by: User
) -> list[Acknowledgement]:
    """A doctor has seen these versions of these results. The items that asked for it close."""
    patient = patient_for(patient_id, Right.SIGN, by=by)
    lock(patient.id)
    cards = sources.cards(seen := {replace(result, span=None): None for result in results}, by=by)
    if not seen or any(r not in cards or cards[r].patient_id != str(patient.id) for r in seen):
        raise Absent(patient_id=patient.id)
    require_own_and_current(seen, patient.id)
    chart = Chart(patient.id, by.organisation.zone)
    facts = chart.read(chart.versions.filter(fact_id__in=chart_ids(seen)))
    if any(fact.status is Status.PENDING for fact in facts):
        message = _("A test that has no result yet cannot be acknowledged.")
        raise Invalid(message, code="pending", patient_id=patient.id)
    stays, note = {fact.source.id: fact.encounter for fact in facts}, noted(note, patient.id)
    given = [
        _record(
            result, patient.id, by, name=cards[result].title, note=note, stay=stays.get(result.id)
        )
        for result in seen
    ]
    settle_all([patient.id], [Shown.ACKNOWLEDGED])
    return given


def _record(
    result: Source, patient_id: UUID, by: User, *, name: str, note: str, stay: str | None
) -> Acknowledgement:
    given, is_new = Acknowledgement.objects.get_or_create(
        patient_id=patient_id,
        source_id=result.id,
        version=result.version,
        by=by,
        defaults={"kind": result.kind, "name": name, "note": note, "encounter_id": stay},
    )
    if is_new:
        about = {"fact": result.id, "version": result.version}
        audit.record(Act.RESULT_ACKNOWLEDGED, given, by=by, patient_id=patient_id, **about)
    return given
