"""Signing, copying and printing: the ways in which a version is put to use."""

from uuid import UUID

from django.utils import translation
from django.utils.translation import gettext as _

from governance.access.rights import Right
from governance.accounts.languages import LOCALES
from governance.accounts.models import User
from governance.audit.models import Act
from governance.audit.refusals import Absent, Refusal, write
from portal.documents import queries
from portal.documents.actions.guards import StaleVersion, lock, record, to_write_in
from portal.documents.arrivals import Unseen, arrivals_for
from portal.documents.faults import Faulty, faults_in
from portal.documents.holds import Held, holds_on
from portal.documents.models import Signature, TraineeSignature, Version
from portal.documents.printing.sheet import Sheet, sheet_of, warning_on
from portal.documents.signals import signed, signing


@write
def sign(
    document_id: UUID,
    *,
    version: int,
    seen: str = "",
    despite_faults: bool = False,
    patient_id: UUID | None,
    by: User,
) -> Signature | TraineeSignature:
    """Sign the version that the doctor is looking at. `seen` is the key of its arrivals.

    A trainee's signature leaves it unsigned, until a doctor in charge of the patient signs too.
    """
    latest = version_to_sign(document_id, version, patient_id, by)
    if latest.is_signed and latest.signature.signer == by:
        return latest.signature
    if latest.awaits_countersignature and latest.trainee_signature.signer == by:
        return latest.trainee_signature
    about = checked_for_signing(latest, seen, despite_faults, by)
    if by.is_trainee:
        record(Act.TRAINEE_SIGNED, latest, by, **about)
        return TraineeSignature.objects.create(version=latest, signer=by)
    record(Act.DOCUMENT_SIGNED, latest, by, **about)
    signature = Signature.objects.create(version=latest, signer=by)
    signed.send(Version, version=latest)
    return signature


def version_to_sign(document_id: UUID, version: int, patient_id: UUID | None, by: User) -> Version:
    """The newest, if it is the one that this person is looking at. Other writers now wait."""
    document = to_write_in(document_id, patient_id, by, Right.SIGN)
    if (latest := lock(document)) is None:
        raise Absent(patient_id=document.patient_id)
    if latest.number != version:
        raise StaleVersion(latest)
    return latest


def checked_for_signing(
    latest: Version, seen: str, despite_faults: bool, by: User
) -> dict[str, str | int | list[str]]:
    """Refuse whatever stops a signature, here or elsewhere. Returns the details for the trail."""
    patient_id = latest.document.patient_id
    if latest.is_signed:
        message = _("%s has already signed this version.") % latest.signature.signer
        raise Refusal(message, code="signed")
    about: dict[str, str | int | list[str]] = {}
    if latest.awaits_countersignature:
        if not queries.may_countersign(latest, by=by):
            message = _("Only a doctor in charge of the patient, and no trainee, can countersign.")
            raise Refusal(message, code="not_in_charge", patient_id=patient_id)
        about["countersigned"] = latest.trainee_signature.signer.username
    about["arrivals_seen"] = _check(latest, seen, by)
    if faults := faults_in(latest, by=by):
        if not despite_faults:
            raise Faulty(faults, patient_id)
        about["despite"] = sorted({fault.kind for fault in faults})
    signing.send(Version, version=latest)
    return about


@write
def copy_out(
    document_id: UUID,
    *,
    version: int,
    section: str | None,
    seen: str = "",
    patient_id: UUID | None,
    by: User,
) -> str:
    """The text of one section or of all, for the hospital's own record system."""
    document = to_write_in(document_id, patient_id, by)
    lock(document)
    copied = queries.version_of(document, version)
    parts = (f"{s['title']}:\n{s['text']}" for s in copied.printed_sections)
    texts: dict[str | None, str] = {None: "\n\n".join([_heading(copied), *parts])}
    texts |= {s["field"]: s["text"] for s in copied.sections}
    if section not in texts:
        raise Absent(patient_id=document.patient_id)
    if not copied.is_signed:
        _check(copied, seen, by)
    record(Act.DOCUMENT_COPIED, copied, by, section=section or "")
    return texts[section]


@write
def print_out(
    document_id: UUID, *, version: int, form: str, patient_id: UUID | None, by: User
) -> Sheet:
    """What to put on paper or in a file. Every page of an unsigned version says that it is."""
    document = queries.document_for(document_id, Right.READ, patient_id=patient_id, by=by)
    printed = queries.version_of(document, version)
    if not printed.is_signed and (holds := holds_on(queries.lines_of(printed))):
        raise Held(holds, document.patient_id)
    record(Act.DOCUMENT_COPIED, printed, by, form=form)
    return sheet_of(printed)


def _check(version: Version, seen: str, by: User) -> int:
    """Refuse unless the sources still hold and the doctor has seen what has arrived since."""
    document, lines = version.document, queries.lines_of(version)
    if holds := holds_on(lines):
        raise Held(holds, document.patient_id)
    arrivals = arrivals_for(document, lines, by=by)
    if arrivals.facts and arrivals.key != seen:
        raise Unseen(arrivals, document.patient_id)
    return len(arrivals.facts)


def _heading(version: Version) -> str:
    """So that text pasted into the wrong chart, unsigned or since amended, shows it."""
    document, patient = version.document, version.document.patient
    with translation.override(LOCALES[document.language]):
        state = (warning_on(version) or _("Signed")) if version.is_signed else _("Not signed")
    return f"{document.title} · {patient.name} {patient.record_number} · {state}"
