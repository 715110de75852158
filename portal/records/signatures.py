"""Our own documents as deadlines count them: by when each was first signed, if it has been."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any
from uuid import UUID
from zoneinfo import ZoneInfo

from django.db.models import Max, Min, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from agents.teams.definition import Read
from agents.teams.reading.records import AWAITS_COUNTERSIGNATURE
from agents.tools.registry import Tool
from governance import statements
from governance.access.models import Grant
from governance.access.rights import Right, patients_open_to
from governance.accounts.models import User
from governance.sources import Card, Source, uuids
from knowledge.facts import Fact, Kind, Moment, Status, Text
from portal.documents.facts import signed_documents
from portal.documents.models import Document, Version

KIND = "unsigned_document"


def our_documents(grant: Grant, read: Read, as_of: datetime) -> list[Fact]:
    """An amendment does not make a document late. Of an unsigned one, no text is given."""
    first_signed = dict(statements.rows(_first_signed, grant.patient_id, grant.encounter_id))
    if not first_signed:
        return []
    zone = grant.organisation.zone
    signed = [
        replace(fact, at=Moment(at.astimezone(zone)))
        for fact in signed_documents(grant, Read("documents"), as_of)
        if (at := first_signed.get(UUID(fact.source.id)))
    ]
    unsigned = statements.every(_newest, [id_ for id_, at in first_signed.items() if not at])
    found = [*signed, *(_unsigned(version, zone) for version in unsigned)]
    return [fact for fact in found if not read.categories or fact.category in read.categories]


TOOL = Tool(
    name="signatures",
    version=1,
    title=Text("本系统文书及其签名", "Our documents and their signatures"),
    kinds=(Kind.NOTE,),
    call=our_documents,
)


def _first_signed(patient_id: UUID | None, encounter_id: UUID | None) -> QuerySet[Document, Any]:
    documents = Document.objects.filter(patient=patient_id, encounter=encounter_id)
    return documents.annotate(at=Min("versions__signature__signed_at")).values_list("id", "at")


def _newest(document_ids: list[UUID]) -> QuerySet[Version]:
    return (
        Version.objects.filter(document__in=statements.any_id(document_ids))
        .select_related("document", "author", "trainee_signature")
        .order_by("document_id", "-number")
        .distinct("document_id")
    )


def _unsigned(version: Version, zone: ZoneInfo) -> Fact:
    document = version.document
    return Fact(
        source=Source(KIND, str(document.id), version.number),
        kind=Kind.NOTE,
        name=document.title,
        category=document.category,
        status=Status.PRELIMINARY,
        encounter=str(document.encounter_id),
        at=Moment(version.created_at.astimezone(zone)),
        reason=AWAITS_COUNTERSIGNATURE * hasattr(version, "trainee_signature"),
        author=str(version.author),
    )


class UnsignedShelf:
    def open(self, sources: Collection[Source], *, by: User) -> Mapping[Source, Card]:
        versions = Version.objects.filter(
            document__in=uuids(source.id for source in sources),
            document__patient__in=patients_open_to(by, Right.REPLAY),
        ).select_related("document", "author")
        found = {(str(version.document_id), version.number): version for version in versions}
        return {s: _card(s, found[s.id, s.version]) for s in sources if (s.id, s.version) in found}

    def latest(self, sources: Collection[Source]) -> Mapping[Source, int | None]:
        """It stands for the lack of a signature, which ends with one and not with another save."""
        documents = Document.objects.filter(id__in=uuids(source.id for source in sources))
        unsigned = documents.annotate(at=Max("versions__signature__signed_at")).filter(at=None)
        ids = {str(id_) for id_ in unsigned.values_list("id", flat=True)}
        return {source: source.version if source.id in ids else None for source in sources}


def _card(source: Source, version: Version) -> Card:
    return Card(
        source=source,
        patient_id=str(version.document.patient_id),
        label=_("Unsigned document"),
        title=version.document.title,
        when=str(Moment(timezone.localtime(version.created_at))),
        details=((_("Saved by"), str(version.author)),),
        if_withdrawn=_("It has since been signed."),
    )
