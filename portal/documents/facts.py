"""Signed documents are part of the chart: assistants read them, and sentences cite them."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import Exists, Max, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from agents.runs.models import Citation
from agents.teams.definition import UNREVIEWED, Read
from agents.tools.registry import Tool
from governance import statements
from governance.access.models import Grant
from governance.access.rights import Right, patients_open_to
from governance.accounts.models import User
from governance.sources import Card, Source, uuids
from knowledge.facts import Fact, Kind, Moment, Status, Text
from portal.documents.models import Document, Line, Version

KIND = "document"
SIGNERS = ("signature__signer", "trainee_signature__signer")


def signed_documents(grant: Grant, read: Read, as_of: datetime) -> list[Fact]:
    """The last signed version of each document in scope."""
    until = as_of if read.within == "history" else None
    since = None if read.days is None else as_of - timedelta(read.days)
    scope = grant.patient_id, grant.encounter_id, tuple(read.categories), since, until
    filed = [v for v in statements.every(_last_signed, *scope) if not v.document.is_misfiled]
    quotes = statements.every(_library_quotes, [v.document_id for v in filed]) if filed else []
    return [_fact(version, quotes, grant) for version in filed]


TOOL = Tool(
    name="documents",
    version=1,
    title=Text("已签署的文书", "Signed documents"),
    kinds=(Kind.NOTE,),
    call=signed_documents,
)


def _last_signed(
    patient_id: UUID | None,
    encounter_id: UUID | None,
    categories: Sequence[str],
    since: datetime | None,
    until: datetime | None,
) -> QuerySet[Version]:
    """The encounter's and, given `until`, those of any that began by then."""
    in_scope = Q(document__encounter=encounter_id)
    if until:
        earlier = Q(document__encounter__start__lte=until)
        in_scope |= earlier & (Q(document__encounter__start__gte=since) if since else Q())
    return (
        Version.objects.filter(in_scope, document__patient=patient_id, signature__isnull=False)
        .filter(Q(document__category__in=categories) if categories else Q())
        .select_related("document__encounter", *SIGNERS)
        .order_by("document_id", "-number")
        .distinct("document_id")
    )


def _library_quotes(document_ids: list[UUID]) -> QuerySet[Line]:
    cited = Citation.objects.filter(sentence=OuterRef("origin"))
    published = Q(kind__in=(Kind.PASSAGE, UNREVIEWED))
    of_library, of_chart = cited.filter(published), cited.exclude(published)
    signed = Q(version__document__in=statements.any_id(document_ids))
    lines = Line.objects.filter(signed, version__signature__isnull=False, verbatim=True)
    return lines.filter(Exists(of_library), ~Exists(of_chart))


def _text_without(quotes: Sequence[Line], version: Version) -> str:
    """What the library says is no fact about the patient. Spaces keep the rest in its place."""
    sections = {section["field"]: section.copy() for section in version.sections}
    for line in (line for line in quotes if line.version_id == version.id):
        text, end = sections[line.field]["text"], line.start + len(line.text)
        sections[line.field]["text"] = text[: line.start].ljust(end) + text[end:]
    return Version(sections=list(sections.values())).text


def _fact(version: Version, quotes: Sequence[Line], grant: Grant) -> Fact:
    document, signed_at = version.document, version.signature.signed_at
    about = document.encounter.as_of(signed_at) if document.encounter else signed_at
    return Fact(
        source=Source(KIND, str(document.id), version.number),
        kind=Kind.NOTE,
        name=document.title,
        category=document.category,
        status=Status.DONE,
        text=_text_without(quotes, version),
        encounter=str(document.encounter_id) if document.encounter_id else None,
        at=Moment(about.astimezone(grant.organisation.zone)),
        author=_signers(version),
    )


class DocumentShelf:
    def open(self, sources: Collection[Source], *, by: User) -> Mapping[Source, Card]:
        versions = Version.objects.filter(
            document__in=uuids(source.id for source in sources),
            document__patient__in=patients_open_to(by, Right.REPLAY),
            signature__isnull=False,
        ).select_related("document", *SIGNERS)
        found = {(str(version.document_id), version.number): version for version in versions}
        return {s: _card(s, found[s.id, s.version]) for s in sources if (s.id, s.version) in found}

    def latest(self, sources: Collection[Source]) -> Mapping[Source, int | None]:
        documents = Document.objects.filter(id__in=uuids(source.id for source in sources))
        newest = Max("versions__number", filter=Q(versions__signature__isnull=False))
        numbers = {
            str(document.id): document.newest
            for document in documents.select_related("encounter").annotate(newest=newest)
            if not document.is_misfiled
        }
        return {source: numbers.get(source.id) for source in sources}


def _signers(version: Version) -> str:
    """As on paper, the countersigner stands before the trainee."""
    trainee = getattr(version, "trainee_signature", None)
    return " / ".join(str(each.signer) for each in (version.signature, trainee) if each)


def _card(source: Source, version: Version) -> Card:
    return Card(
        source=source,
        patient_id=str(version.document.patient_id),
        label=_("Signed document"),
        title=version.document.title,
        when=str(Moment(timezone.localtime(version.signature.signed_at))),
        details=((_("Signed by"), _signers(version)),),
        text=version.text,
    )
