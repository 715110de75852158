"""Passages as evidence.

A source is a passage's id and its document's version. The same id under another version's number
means whatever stands for that passage there.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from governance.accounts.models import User
from governance.sources import Card, Source, uuids
from knowledge.library.models import Document, Passage
from knowledge.library.queries import versions_open_to
from portal.library import presenters
from portal.library.counterparts import counterparts
from portal.library.queries import in_force_for, standing_of


class LibraryShelf:
    def open(self, sources: Collection[Source], *, by: User) -> Mapping[Source, Card]:
        passages = _passages(sources)
        slugs = {passage.document.slug for passage in passages.values()}
        versions = {(d.slug, d.number): d for d in versions_open_to(by).filter(slug__in=slugs)}
        visible = set(versions.values())
        asked = {
            source: (passage, version)
            for source, passage in passages.items()
            if passage.document in visible
            and (version := versions.get((passage.document.slug, source.version)))
        }
        moved = counterparts([pair for pair in asked.values() if pair[0].document != pair[1]])
        withdrawn = _withdrawn({version for _passage, version in asked.values()}, by)
        return {
            source: replace(
                _card(source, version, moved.get((passage, version), passage)),
                if_withdrawn=withdrawn.get(version, ""),
            )
            for source, (passage, version) in asked.items()
        }

    def latest(self, sources: Collection[Source]) -> Mapping[Source, int | None]:
        passages = _passages(sources)
        in_force = in_force_for({passage.document for passage in passages.values()})
        numbers = {s: d.number for s, p in passages.items() if (d := in_force[p.document])}
        return {source: numbers.get(source) for source in sources}


def _passages(sources: Collection[Source]) -> dict[Source, Passage]:
    passages = Passage.objects.filter(id__in=uuids(source.id for source in sources))
    found = {str(passage.id): passage for passage in passages.select_related("document")}
    return {source: found[source.id] for source in sources if source.id in found}


def _withdrawn(versions: Collection[Document], by: User) -> dict[Document, str]:
    gone = (version for version, later in in_force_for(versions).items() if later is None)
    return {version: standing_of(version, by=by).notice for version in gone}


def _card(source: Source, document: Document, passage: Passage | None) -> Card:
    card = Card(
        source=source,
        patient_id=None,
        label=_("Library passage"),
        title=document.title,
        when=_("Version %(number)s") % {"number": document.number},
        details=tuple(presenters.details(document)),
        filing=tuple((scheme, value) for scheme, value, _url in presenters.identifiers(document)),
        cautions=(_("Nothing in this version corresponds to the cited passage"),),
        url=reverse("library:document", args=[document.id]),
    )
    if passage is None:
        return card
    place = [
        (pgettext("library", "Section"), presenters.heading_path(passage)),
        (pgettext("library", "Page"), str(passage.page or "")),
    ]
    return replace(
        card,
        source=replace(passage.source, span=source.span),
        text=passage.text,
        is_table=passage.is_table,
        details=(*(pair for pair in place if pair[1]), *card.details),
        cautions=tuple(presenters.cautions(document, passage)),
        url=presenters.url_of(passage),
    )
