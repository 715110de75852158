from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from agents.checking.checker import Verdict
from agents.runs import sentences
from agents.runs.models import VOID, Run, Sentence
from agents.runs.queries import open_among
from agents.teams.drafts import BACKGROUND
from governance import statements
from governance.access.rights import Right, patient_for, patients_open_to
from governance.accounts.models import User
from governance.audit.refusals import Absent
from governance.subjects.models import Patient
from portal.documents.models import Document, Line, Version


def documents_of(patient: Patient, *, by: User) -> QuerySet[Document]:
    open_to_them = patients_open_to(by, Right.REPLAY).filter(id=patient.id)
    return Document.objects.filter(patient__in=open_to_them).select_related("encounter")


def document_for(
    document_id: UUID, right: Right = Right.REPLAY, *, by: User, patient_id: UUID | None = None
) -> Document:
    """The document. Given a patient, only if it is that patient's."""
    document = statements.first(_document, document_id, by.organisation_id)
    if document is None or patient_id not in (None, document.patient_id):
        raise Absent
    document.patient = patient_for(document.patient_id, right, by=by)
    return document


def versions_of(
    document: Document, number: int | None = None, *, most: int | None = None
) -> list[Version]:
    """Newest first. Given a number, only that one."""
    versions = statements.every(_versions, document.id, number, most=most)
    for version in versions:
        version.document = document
    return versions


def latest_of(document: Document) -> Version | None:
    return next(iter(versions_of(document, most=1)), None)


def awaiting_countersignature(by: User) -> QuerySet[Version]:
    """The newest versions that a trainee has signed and this doctor may countersign."""
    newer = Version.objects.filter(document=OuterRef("document"), number__gt=OuterRef("number"))
    waiting = Version.objects.filter(
        ~Exists(newer),
        document__patient__in=patients_open_to(by, Right.COUNTERSIGN),
        trainee_signature__isnull=False,
        signature=None,
    ).exclude(trainee_signature__signer=by)
    related = ("author", "document__patient", "trainee_signature__signer")
    return waiting.select_related(*related).order_by("trainee_signature__signed_at")


def may_countersign(version: Version, *, by: User) -> bool:
    return awaiting_countersignature(by).filter(id=version.id).exists()


def version_of(document: Document, number: int | None = None) -> Version:
    """One version; by default, the newest."""
    if found := versions_of(document, number, most=1):
        return found[0]
    raise Absent(patient_id=document.patient_id)


def lines_of(version: Version) -> list[Line]:
    lines = statements.every(_lines, version.document_id, version.number)
    for line in lines:
        line.version = version
    sentences.trace(line.origin for line in lines if line.origin)
    return lines


def drafted_for(document: Document, run: Run | None, *, by: User) -> list[Sentence]:
    """What was drafted for this document, and whatever failed the check for its encounter.

    This run's come first, and then the newest; those of failed and cancelled runs, last.
    """
    # In one statement there are more joins than PostgreSQL reorders, and it reads every sentence.
    run_ids = open_among(statements.every(_runs, document.patient_id, document.encounter_id), by)
    return statements.every(_drafted, run_ids, document.kind, run.id if run else None)


def _document(document_id: UUID, organisation_id: UUID) -> QuerySet[Document]:
    documents = Document.objects.filter(id=document_id, organisation=organisation_id)
    return documents.select_related("encounter")


def _versions(document_id: UUID, number: int | None) -> QuerySet[Version]:
    which = Q() if number is None else Q(number=number)
    people = ("author", "signature__signer", "trainee_signature__signer")
    return Version.objects.filter(which, document=document_id).select_related(*people)


def _lines(document_id: UUID, number: int) -> QuerySet[Line]:
    lines = Line.objects.filter(version__document=document_id, version__number=number)
    return lines.select_related("origin")


def _runs(patient_id: UUID, encounter_id: UUID | None) -> QuerySet[Run]:
    runs = Run.objects.filter(grant__patient=patient_id, grant__encounter=encounter_id)
    return runs.order_by().select_related("grant")


def _drafted(run_ids: list[UUID], kind: str, first_run: UUID | None) -> QuerySet[Sentence]:
    drafted = Sentence.objects.filter(
        Q(step__skill__slug=kind) | Q(verdict=Verdict.UNSUPPORTED),
        step__run__in=statements.any_id(run_ids),
    ).exclude(field=BACKGROUND)
    ranked = drafted.alias(elsewhere=~Q(step__run=first_run), void=Q(step__run__state__in=VOID))
    return ranked.order_by("elsewhere", "void", "-step__started_at")
