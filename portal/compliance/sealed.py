"""The audit chain also covers what each version of a document says, and who signed it."""

from governance.audit.chain.contents import Attachment, attach
from governance.audit.models import Act
from portal.documents.models import Line, Signature, TraineeSignature, Version

DOCUMENT = (
    "organisation_id",
    "patient_id",
    "encounter_id",
    "kind",
    "category",
    "title",
    "language",
)
VERSION = ("document_id", "number", "sections", "author_id", "run_id", "amendment", "created_at")
LINE = ("id", "field", "start", "text", "origin_id", "edited", "verbatim", "reasons")
SIGNATURE = ("signer_id", "signed_at")

attach(
    Attachment(Act.DOCUMENT_SAVED, Version, "id", (*VERSION, *(f"document__{c}" for c in DOCUMENT)))
)
attach(Attachment(Act.DOCUMENT_SAVED, Line, "version_id", LINE))
attach(Attachment(Act.DOCUMENT_SIGNED, Signature, "version_id", SIGNATURE))
attach(Attachment(Act.TRAINEE_SIGNED, TraineeSignature, "version_id", SIGNATURE))
