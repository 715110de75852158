"""What every write to a document does first, and last."""

from django.utils.translation import gettext as _

from governance.accounts.models import User
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Refusal
from portal.documents import queries
from portal.documents.models import Document, Version


class StaleVersion(Refusal):
    def __init__(self, latest: Version) -> None:
        message = _("%(author)s has saved version %(number)d since you opened this document.")
        names = {"author": latest.author, "number": latest.number}
        super().__init__(
            message % names, code="stale_version", patient_id=latest.document.patient_id
        )
        self.latest = latest


def lock(document: Document) -> Version | None:
    """Make other writers wait, check that the encounter is still this patient's, and look."""
    Document.objects.select_for_update().get(id=document.id)
    if document.is_misfiled:
        message = _("This encounter has been withdrawn or moved to another patient.")
        raise Refusal(message, code="encounter_changed", patient_id=document.patient_id)
    return queries.versions_of(document).first()


def record(act: Act, version: Version, by: User, **detail: str | int | list[str]) -> None:
    document = version.document
    about = {"kind": document.kind, "version": version.number} | detail
    audit.record(act, version, by=by, patient_id=document.patient_id, **about)
