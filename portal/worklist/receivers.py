"""What the worklist does when the record changes. But for a merge, it is after the commit."""

from collections.abc import Callable, Sequence
from typing import Any
from uuid import uuid5

from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver

from governance.approval.models import State as Approval
from governance.subjects.models import Patient
from knowledge.facts import Kind, Shown
from knowledge.library.models import Document as LibraryDocument
from portal.chart.models import FactVersion
from portal.chart.signals import Arrival, How, arrived, merging
from portal.documents.models import Document, Version
from portal.documents.signals import signed
from portal.worklist.citations import documents_citing
from portal.worklist.corrections import citing_corrected, follow, remind_signers
from portal.worklist.models import AMENDED, Item
from portal.worklist.proofs import ORDERS
from portal.worklist.settling import settle_all


@receiver(arrived)
def _facts_arrived(arrivals: Sequence[Arrival], **_: Any) -> None:
    kinds = {arrival.source.kind for arrival in arrivals}
    changed = [each for each in arrivals if each.how in (How.CHANGED, How.WITHDRAWN)]
    proofs: list[str] = [Shown.CORRECTED]
    proofs += [Shown.WRITTEN] if Kind.NOTE in kinds else []
    proofs += [] if kinds.isdisjoint(ORDERS) else [Shown.ORDERED, Shown.RESULTED]
    proofs += [Shown.ACKNOWLEDGED, AMENDED] if changed else []
    settle_all({arrival.patient_id for arrival in arrivals}, proofs)
    notes = [each for each in arrivals if each.source.kind == Kind.NOTE]
    if ids := {each.source.id for each in (*changed, *notes)}:
        follow(FactVersion.objects.filter(fact_id__in=ids))


@receiver(merging)
def _records_merging(old: Patient, new: Patient, **_: Any) -> None:
    """Both may have an item about one finding. Each goes on to its own end."""
    theirs = Item.objects.filter(patient=old)
    clashing = theirs.filter(key__in=Item.objects.filter(patient=new).values("key"))
    for key in set(clashing.values_list("key", flat=True)):
        theirs.filter(key=key).update(key=uuid5(key, str(old.id)))


@receiver(signed)
def _document_signed(version: Version, **_: Any) -> None:
    document = version.document
    _later(lambda: settle_all([document.patient_id], [Shown.WRITTEN, Shown.CORRECTED, AMENDED]))
    if version.number > 1:
        _later(lambda: remind_signers(citing_corrected([str(document.id)])))


@receiver(post_save, sender=Version)
def _document_saved(instance: Version, **_: Any) -> None:
    if instance.number > 1:
        _later(lambda: settle_all([instance.document.patient_id], [AMENDED]))


@receiver(post_save, sender=LibraryDocument)
def _library_changed(instance: LibraryDocument, **_: Any) -> None:
    """Only for patients who are still in. Past records are the recall's work."""

    def remind() -> None:
        citing = documents_citing(
            [str(id_) for id_ in instance.passages.values_list("id", flat=True)]
        )
        documents = Document.objects.filter(id__in=set().union(*citing.values()))
        remind_signers(documents.filter(encounter__is_open=True).values_list("id", flat=True))

    if instance.state == Approval.RETIRED:
        _later(remind)


def _later(work: Callable[[], None]) -> None:
    transaction.on_commit(work, robust=True)
