"""What the doctor typed with a request, as a source: the line from the bedside, or a dictation.

It is the run's own `request`, and any answer to its questions. Words are only ever added, so it
needs no table and has one version.
"""

from collections.abc import Collection, Mapping
from datetime import datetime

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from agents.runs.models import Run
from agents.teams.definition import DICTATION, Read
from agents.tools.registry import Tool
from governance.access.models import Grant
from governance.access.rights import Right, holds, is_open_to
from governance.accounts.languages import active_language
from governance.accounts.models import User
from governance.gateway.classes import DataClass
from governance.sources import Card, Source, uuids
from knowledge.facts import Fact, Kind, Moment, Status, Text

KIND = DataClass.REQUEST.value
TITLE = Text("医生口述", "The doctor's dictation")


def dictated(grant: Grant, read: Read, as_of: datetime) -> list[Fact]:
    if not read.question.strip():
        return []
    note = Fact(
        source=Source(KIND, str(grant.id), 1),
        kind=Kind.NOTE,
        name=TITLE[active_language()],
        category=DICTATION,
        status=Status.DONE,
        text=read.question,
        encounter=str(grant.encounter_id) if grant.encounter_id else None,
        at=Moment(as_of.astimezone(grant.organisation.zone)),
        author=str(grant.operator) if grant.operator_id else "",
    )
    return [note]


TOOL = Tool(
    name=DICTATION,
    version=1,
    title=TITLE,
    kinds=(Kind.NOTE,),
    call=dictated,
    takes="request",
    needs_patient=False,
)


class DictationShelf:
    def open(self, sources: Collection[Source], *, by: User) -> Mapping[Source, Card]:
        runs = Run.objects.filter(
            Q(is_open_to(by, "grant__patient", Right.REPLAY)) | _without_patient(by),
            grant__in=uuids(source.id for source in sources),
            grant__tools__contains=[DICTATION],
        ).select_related("grant__operator")
        found = {(str(run.grant_id), 1): run for run in runs}
        return {s: _card(s, found[s.id, s.version]) for s in sources if (s.id, s.version) in found}

    def latest(self, sources: Collection[Source]) -> Mapping[Source, int | None]:
        return dict.fromkeys(sources, 1)


def _without_patient(by: User) -> Q:
    """As for the run itself: one's own or, for an auditor, any in the hospital."""
    whose = Q(organisation=by.organisation_id) if holds(by, Right.AUDIT) else Q(grant__operator=by)
    return Q(grant__patient=None) & whose


def _card(source: Source, run: Run) -> Card:
    return Card(
        source=source,
        patient_id=str(run.grant.patient_id) if run.grant.patient_id else None,
        label=_("Typed with the request"),
        title=TITLE[active_language()],
        when=str(Moment(timezone.localtime(run.created_at))),
        details=((_("Author"), str(run.grant.operator)),),
        text=run.told,
    )
