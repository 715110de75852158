"""Is this allowed now?"""

from collections.abc import Collection
from uuid import UUID

from django.utils.translation import gettext as _

from governance import sources
from governance.accounts.models import User
from governance.audit.refusals import Invalid, Refusal
from governance.sources import Source, uuids
from knowledge.facts import Kind
from knowledge.library.models import Passage
from knowledge.text.storing import storable
from portal.chart.models import FactVersion
from portal.documents.facts import KIND as DOCUMENT
from portal.documents.models import Document
from portal.worklist.changes import chart_ids
from portal.worklist.models import Item
from portal.worklist.people import may_own

LONGEST_NOTE = 2000


class Stale(Refusal):
    def __init__(self, message: str, patient_id: UUID) -> None:
        super().__init__(message, code="stale", patient_id=patient_id)


class NotOnChart(Refusal):
    def __init__(self, patient_id: UUID) -> None:
        message = _("That person may not open this chart. Choose someone who may.")
        super().__init__(message, code="not_on_chart", patient_id=patient_id)


def require_own_and_current(cited: Collection[Source], patient_id: UUID) -> None:
    ids = uuids(source.id for source in cited if source.kind in (DOCUMENT, Kind.TASK))
    owners = (
        FactVersion.objects.filter(fact_id__in=uuids(chart_ids(cited))).heads(),
        Document.objects.filter(id__in=ids),
        Item.objects.filter(id__in=ids),
    )
    if any(rows.exclude(patient=patient_id).exists() for rows in owners):
        message = _("This rests on another patient's record, so nothing was done.")
        raise Refusal(message, code="other_patient", patient_id=patient_id)
    if sources.superseded(cited):
        message = _("What this rests on has changed or been withdrawn. Look at the chart again.")
        raise Stale(message, patient_id)


def require_unrestricted(cited: Collection[Source], patient_id: UUID) -> None:
    passages = Passage.objects.filter(id__in=[s.id for s in cited if s.kind == Kind.PASSAGE])
    if any(passage.document.is_restricted for passage in passages.select_related("document")):
        message = _("This quotes a restricted library document, so the team cannot be shown it.")
        raise Refusal(message, code="restricted", patient_id=patient_id)


def require_owner(person: User | None, patient_id: UUID) -> None:
    if person and not may_own(person, patient_id):
        raise NotOnChart(patient_id)


def noted(text: str, patient_id: UUID) -> str:
    if len(text) > LONGEST_NOTE:
        message = _("A note can hold up to %(count)d characters.") % {"count": LONGEST_NOTE}
        raise Invalid(message, code="too_long", patient_id=patient_id)
    return storable(text).strip()
