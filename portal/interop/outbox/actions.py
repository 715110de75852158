from uuid import UUID

from django.db.models import QuerySet
from django.db.models.functions import Now
from django.utils.translation import gettext as _

from governance.access.rights import Right, require
from governance.accounts.models import User
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Refusal, write
from portal.documents.actions.guards import record
from portal.documents.actions.releasing import checked_for_signing, version_to_sign
from portal.documents.models import Version
from portal.interop.models import Line
from portal.interop.outbox import posting
from portal.interop.outbox.models import Kind, Letter, State


@write
def send_for_signing(
    document_id: UUID,
    *,
    version: int,
    seen: str = "",
    despite_faults: bool = False,
    patient_id: UUID | None,
    by: User,
) -> Version:
    """Hand a version to the record system, unsigned. What would stop a signature stops this."""
    latest = version_to_sign(document_id, version, patient_id, by)
    if not posting.destinations_for(Kind.FOR_SIGNING, by.organisation_id).exists():
        message = _("No record system takes documents for signing. Sign it here.")
        raise Refusal(message, code="no_destination", patient_id=latest.document.patient_id)
    about = checked_for_signing(latest, seen, despite_faults, by)
    about.pop("countersigned", None)
    for letter in posting.post(Kind.FOR_SIGNING, document_id, version, by.organisation_id):
        record(Act.SENT_FOR_SIGNING, latest, by, link=letter.line.slug, **about)
    return latest


@write
def send_again(letters: QuerySet[Letter], *, by: User) -> int:
    """A discarded one stays so: later versions may have overtaken it."""
    changed = _change(letters, Act.MESSAGE_RESENT, by, state=State.WAITING, due_at=Now())
    Line.objects.filter(id__in={letter.line_id for letter in changed}).update(due_at=Now())
    return len(changed)


@write
def discard(letters: QuerySet[Letter], *, by: User) -> int:
    return len(_change(letters, Act.MESSAGE_DISCARDED, by, state=State.DISCARDED))


def _change(letters: QuerySet[Letter], act: Act, by: User, **values: object) -> list[Letter]:
    require(by, Right.MANAGE)
    ours = Letter.objects.unsent().filter(id__in=letters, line__organisation=by.organisation_id)
    chosen = list(ours.select_related("line").select_for_update(of=["self"]))
    Letter.objects.filter(id__in=[letter.id for letter in chosen]).update(**values)
    for letter in chosen:
        audit.record(act, letter, by=by, link=letter.line.slug, message=str(letter.key))
    return chosen
