"""Audit events as lines that a person can read and follow, in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from urllib.parse import urlencode

from django.apps import apps
from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from agents.runs.models import Run
from agents.tools.models import ToolCall
from governance.access.models import Basis
from governance.audit.context import Channel
from governance.audit.models import Act, Event
from governance.gateway.jobs import SPOKEN, Job
from governance.gateway.models import ModelCall
from governance.sources import Source
from portal.compliance.details import in_words
from portal.compliance.histories import tracked
from portal.consult.models import Conversation
from portal.documents.models import Version
from portal.inquiries import wording as inquiries
from portal.inquiries.models import Case, Seal

SAID_BY_THE_LINK = ("kind", "purpose", "version")
# Which the export holds, and the page has no room for.
IDS = ("sources", "patients", "keys", *inquiries.IDS)
ACTS, BASES, CHANNELS = (dict(of.choices) for of in (Act, Basis, Channel))


@dataclass(frozen=True, slots=True)
class Link:
    words: str
    url: str


Links = Iterator[tuple[object, Link]]  # Each with the primary key of its target.


@dataclass(frozen=True, slots=True)
class Entry:
    event: Event
    target: Link | None

    @property
    def act(self) -> StrOrPromise:
        return ACTS.get(self.event.act, self.event.act)

    @property
    def channel(self) -> StrOrPromise:
        return CHANNELS.get(self.event.channel, self.event.channel)

    @property
    def basis(self) -> StrOrPromise:
        return BASES.get(self.event.basis, self.event.basis)

    @property
    def sources(self) -> list[Source]:
        return [Source(*source) for source in self.event.detail.get("sources", ())]

    @property
    def details(self) -> list[tuple[StrOrPromise, str]]:
        return [
            in_words(key, value)
            for key, value in self.event.detail.items()
            if value not in ("", [], None) and key not in IDS
            if not (self.target and key in SAID_BY_THE_LINK)
        ]


def entries(events: Sequence[Event]) -> list[Entry]:
    wanted = defaultdict(set)
    for event in events:
        wanted[event.target_type].add(event.target_id)
    finders = FINDERS | {label: partial(_histories, label) for label in tracked()}
    links = {
        (label, str(key)): link
        for label, ids in wanted.items()
        if label in finders
        for key, link in finders[label](list(_well_formed(label, ids)))
    }
    return [Entry(event, links.get((event.target_type, event.target_id))) for event in events]


def _well_formed(label: str, ids: Collection[str]) -> Iterator[str]:
    """One event that was tampered with must not take down the page that shows it."""
    for id_ in ids:
        with suppress(ValidationError):
            apps.get_model(label)._meta.pk.to_python(id_)
            yield id_


def _runs(ids: Collection[str]) -> Links:
    for run_id, purpose in Run.objects.filter(id__in=ids).values_list("id", "grant__purpose"):
        yield run_id, Link(_("Replay %(run)s") % {"run": purpose}, _replay(run_id))


def _calls(model: type[ToolCall] | type[ModelCall], ids: Collection[str]) -> Links:
    calls = model.objects.filter(id__in=ids, grant__run__isnull=False)
    for call_id, run_id, purpose in calls.values_list("id", "grant__run", "grant__purpose"):
        url = f"{_replay(run_id)}#call-{call_id}"
        yield call_id, Link(_("Replay %(run)s") % {"run": purpose}, url)


def _model_calls(ids: Collection[str]) -> Links:
    yield from _calls(ModelCall, ids)
    spoken = ModelCall.objects.filter(id__in=ids, deployment__job__in=SPOKEN)
    for call_id, job in spoken.values_list("id", "deployment__job"):
        yield call_id, Link(str(Job(job).label), reverse("voice:call", args=[call_id]))


def _versions(ids: Collection[str]) -> Links:
    for version in Version.objects.filter(id__in=ids).select_related("document").defer("sections"):
        yield version.id, link_to_version(version)


def _conversations(ids: Collection[str]) -> Links:
    for each in Conversation.objects.filter(id__in=ids).only("patient"):
        yield each.id, Link(_("Replay the conversation"), each.get_absolute_url())


def _cases(model: type[Case | Seal], ids: Collection[str]) -> Links:
    return ((key, Link(_("Complaint case"), url)) for key, url in inquiries.addresses(model, ids))


def _histories(label: str, ids: Collection[str]) -> Links:
    model = apps.get_model(label)
    for item in model._default_manager.filter(pk__in=ids):
        url = f"{reverse('compliance:changes')}?{urlencode({'kind': label, 'target': item.pk})}"
        yield item.pk, Link(f"{capfirst(model._meta.verbose_name)}: {item}", url)


def _replay(run_id: object) -> str:
    return reverse("compliance:run", args=[run_id])


def link_to_version(version: Version) -> Link:
    document = version.document
    words = _("%(title)s, version %(number)d") % {"title": document.title, "number": version.number}
    url = reverse("documents:version", args=[document.patient_id, document.id, version.number])
    return Link(words, url)


FINDERS: dict[str, Callable[[Collection[str]], Links]] = {
    Run._meta.label_lower: _runs,
    ToolCall._meta.label_lower: partial(_calls, ToolCall),
    ModelCall._meta.label_lower: _model_calls,
    Version._meta.label_lower: _versions,
    Conversation._meta.label_lower: _conversations,
    Case._meta.label_lower: partial(_cases, Case),
    Seal._meta.label_lower: partial(_cases, Seal),
}
