"""What a person has begun, or asked for, and not yet finished."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from agents.runs.models import VOID, Run, Step
from agents.runs.queries import open_among
from governance.access.keeping import first_of
from governance.access.rights import patients_open_to
from governance.accounts.languages import active_language
from governance.accounts.models import User
from governance.subjects.models import Patient
from portal.documents.models import Version, WorkingCopy

FRESH = timedelta(hours=24)  # An older draft is better asked for again than read.
MOST = 50
_COPIES = WorkingCopy.objects.select_related("document__patient").defer("texts")
_VERSIONS = Version.objects.select_related("document__patient").defer("sections")
_LEADS = (
    Step.objects.select_related("run__grant__patient").prefetch_related("skill").defer("output")
)


@dataclass(frozen=True, slots=True)
class Unfinished:
    patient: Patient
    title: str
    state: str
    since: datetime
    url: str


def unfinished(by: User) -> list[Unfinished]:
    """Each in the state that it has got furthest to, newest first."""
    copies = first_of(by, _working_copies, most=MOST, rows=_COPIES)
    typed = {copy.document_id: copy for copy in reversed(copies)}
    unsigned = first_of(by, _unsigned, most=MOST, rows=_VERSIONS)
    found = [
        *map(_of_copy, typed.values()),
        *(_of_version(each) for each in unsigned if each.document_id not in typed),
        *map(_of_step, _readable_leads(by)),
    ]
    return sorted(found, key=lambda each: each.since, reverse=True)


def _working_copies(by: User) -> QuerySet[WorkingCopy]:
    return WorkingCopy.objects.filter(author=by, document__patient__in=patients_open_to(by))


def _unsigned(by: User) -> QuerySet[Version]:
    newer = Version.objects.filter(document=OuterRef("document"), number__gt=OuterRef("number"))
    versions = Version.objects.filter(
        ~Exists(newer),
        author=by,
        signature=None,
        trainee_signature=None,
        document__patient__in=patients_open_to(by),
    )
    return versions.order_by("-created_at")


def _readable_leads(by: User) -> list[Step]:
    leads = first_of(by, _leads_of_unadopted, timezone.now() - FRESH, most=MOST, rows=_LEADS)
    readable = open_among([lead.run for lead in leads], by)
    return [lead for lead in leads if lead.run_id in readable]


def _leads_of_unadopted(by: User, since: datetime) -> QuerySet[Step]:
    """Of the newest run of each purpose and encounter, if it drafts a document."""
    runs = Run.objects.filter(
        grant__operator=by, grant__patient__in=patients_open_to(by), created_at__gt=since
    ).exclude(state__in=VOID)
    same = ("grant__patient_id", "grant__encounter_id", "grant__purpose", "variant")
    newest = runs.order_by(*same, "-created_at").distinct(*same)
    leads = Step.objects.filter(
        ~Exists(Version.objects.filter(run=OuterRef("run"))),
        ~Exists(WorkingCopy.objects.filter(run=OuterRef("run"))),
        run__in=newest.values("id"),
        position=0,
        part=0,
        skill__definition__is_document=True,
    )
    return leads.order_by("-run__created_at")


def _of_copy(copy: WorkingCopy) -> Unfinished:
    document = copy.document
    url = reverse("documents:edit", args=[document.patient_id, document.id])
    if copy.run_id:
        url = reverse("review:run", args=[document.patient_id, copy.run_id])
        url += f"?assistant={document.kind}"
    return Unfinished(document.patient, document.title, _("Unsaved text"), copy.kept_at, url)


def _of_version(version: Version) -> Unfinished:
    document = version.document
    url = reverse("documents:document", args=[document.patient_id, document.id])
    return Unfinished(document.patient, document.title, _("Not signed"), version.created_at, url)


def _of_step(lead: Step) -> Unfinished:
    run, patient = lead.run, lead.run.grant.patient
    assert patient, "Only runs about a patient are listed."
    title = run.assistant(lead.skill).title[active_language()]
    url = reverse("review:run", args=[patient.id, run.id])
    return Unfinished(patient, title, run.get_state_display(), run.created_at, url)
