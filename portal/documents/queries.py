from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet, Value

from agents.checking.checker import Verdict
from agents.runs.models import VOID, Run, Sentence
from agents.runs.queries import within_audience
from agents.teams.drafts import BACKGROUND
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
    documents = Document.objects.filter(id=document_id, organisation=by.organisation_id)
    document = documents.select_related("encounter").first()
    if document is None or patient_id not in (None, document.patient_id):
        raise Absent
    document.patient = patient_for(document.patient_id, right, by=by)
    return document


def versions_of(document: Document) -> QuerySet[Version]:
    """Newest first."""
    return document.versions.select_related(
        "author", "signature__signer", "trainee_signature__signer"
    )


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
    versions = versions_of(document)
    if version := (versions if number is None else versions.filter(number=number)).first():
        return version
    raise Absent(patient_id=document.patient_id)


def lines_of(version: Version) -> list[Line]:
    return list(version.lines.prefetch_related("origin__step__run"))


def drafted_for(document: Document, run: Run | None, *, by: User) -> list[Sentence]:
    """What was drafted for this document, and whatever failed the check for its encounter.

    This run's come first, and then the newest; those of failed and cancelled runs, last.
    """
    runs = Run.objects.filter(
        grant__patient=document.patient_id, grant__encounter=document.encounter_id
    )
    # In one statement there are more joins than PostgreSQL reorders, and it reads every sentence.
    run_ids = list(within_audience(runs, by).values_list("id", flat=True))
    drafted = Sentence.objects.filter(
        Q(step__skill__slug=document.kind) | Q(verdict=Verdict.UNSUPPORTED), step__run__in=run_ids
    ).exclude(field=BACKGROUND)
    elsewhere = ~Q(step__run=run) if run else Value(True)
    ranked = drafted.alias(elsewhere=elsewhere, void=Q(step__run__state__in=VOID))
    return list(ranked.order_by("elsewhere", "void", "-step__started_at"))
