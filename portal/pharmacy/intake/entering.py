"""A patient's new and changed orders, into the queue. One transaction, so each enters once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from uuid import UUID, uuid4

from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from agents.teams.reading.prescribing.orders import line_of
from governance.accounts.languages import LOCALES
from governance.accounts.models import Organisation
from governance.subjects.models import Patient
from knowledge.facts import Fact, Shown
from portal.chart.models import FactVersion
from portal.chart.rows import fact_of, rows_of
from portal.pharmacy.actions.moving import move
from portal.pharmacy.actions.reviewing import (
    MOST_DRUGS,
    review_new,
    reviewed_again,
    withdraw_stopped,
)
from portal.pharmacy.checking import Checker
from portal.pharmacy.intake.orders import standing, standing_in, stands
from portal.pharmacy.models import ENDED, Basket, Followed, Move, Prescription, State
from portal.pharmacy.prescribers import named_in
from portal.worklist.settling import settle_all


@transaction.atomic
def enter(patient_id: UUID) -> None:
    arrived = Followed.objects.filter(patient=patient_id, arrived_at__isnull=False)
    if not (rows := list(arrived.select_for_update().order_by("id"))):
        return
    patient = Patient.objects.select_related("organisation").get(id=patient_id)
    hospital = patient.organisation
    orders = standing((row.fact_id for row in rows), patient_id, hospital)
    changed = [row for row in rows if _has_changed(row, orders.get(row.fact_id), hospital)]
    Followed.objects.bulk_update(rows, ["line", "known_version", "arrived_at"])
    if not changed:
        return
    undecided, checker = (
        _undecided({row.origin for row in changed if row.origin}),
        Checker(hospital),
    )
    with translation.override(LOCALES["zh" if patient.language == "zh" else "en"]):
        for prescription in undecided.values():
            _follow(prescription, checker)
    new = (orders[row.fact_id] for row in changed if row.line and row.origin not in undecided)
    for together in _as_prescriptions(new):
        _review(together, patient, checker)


def _has_changed(row: Followed, order: Fact | None, hospital: Organisation) -> bool:
    """In what a pharmacist reads. That an order was checked by a nurse, or given, is no change."""
    before = {row.line}
    if row.known_version:
        known = FactVersion.objects.filter(fact_id=row.fact_id, version=row.known_version)
        facts = (fact_of(each, hospital.zone) for each in rows_of(known))
        before = {line_of(fact) for fact in facts if stands(fact)}
    row.line, row.known_version, row.arrived_at = line_of(order) if order else "", None, None
    return row.line not in before


def _undecided(origins: set[UUID]) -> dict[UUID, Prescription]:
    """A rerun that holds one's lock leaves another in its place, which a second look finds."""
    open_ = Prescription.objects.filter(origin__in=origins).exclude(state__in=ENDED).order_by("id")
    list(open_.select_for_update(no_key=True).values_list("id"))
    return {each.origin: each for each in open_.select_for_update(no_key=True)}


def _follow(prescription: Prescription, checker: Checker) -> None:
    hospital, was_returned = prescription.organisation, prescription.state == State.RETURNED
    if not standing_in(prescription, hospital):
        withdraw_stopped(prescription)
    else:
        reason = _("Its orders were changed.")
        if was_returned:
            move(prescription, Move.ANSWER, State.WAITING, reason=reason, by=hospital)
        reviewed_again(prescription, checker, reason=reason, by=hospital)
    if was_returned and prescription.patient_id:
        settle_all([prescription.patient_id], [Shown.CORRECTED])


def _as_prescriptions(orders: Iterable[Fact]) -> Iterator[list[Fact]]:
    """What one prescriber wrote for one stay or visit and day. Discharge medicines are apart."""
    groups = defaultdict(list)
    for order in orders:
        groups[order.encounter, order.category, order.author, order.at and order.at.day].append(
            order
        )
    for group in groups.values():
        yield from (group[at : at + MOST_DRUGS] for at in range(0, len(group), MOST_DRUGS))


def _review(orders: list[Fact], patient: Patient, checker: Checker) -> None:
    first, origin = orders[0], uuid4()
    ids = [order.source.id for order in orders]
    Followed.objects.filter(patient=patient, fact_id__in=ids).update(origin=origin)
    new = Prescription(
        id=origin,
        origin=origin,
        organisation=patient.organisation,
        patient=patient,
        encounter_id=first.encounter,
        basket=Basket.NEW,
        prescriber=named_in(first.author, patient.organisation),
        asked_at=timezone.now(),
    )
    review_new(new, checker)
