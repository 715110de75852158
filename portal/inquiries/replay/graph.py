"""A sentence's provenance as columns of nodes, from the request to the signature."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from agents.catalog.models import Skill, Team
from agents.checking.checker import Verdict
from agents.runs.ledger import purpose_of
from governance.accounts.languages import active_language
from knowledge.facts import Moment
from portal.documents.models import Signature, Version
from portal.inquiries.queries import signatures_of
from portal.inquiries.replay.account import Account
from portal.inquiries.replay.drawing import Column, Drawing, Edge, Node, draw
from portal.inquiries.replay.edits import Save
from portal.review.presenters import origin
from portal.review.templatetags.review import source_url


def graph_of(account: Account | None, saves: Sequence[Save]) -> Drawing:
    """With no account, the clinician typed it."""
    version = saves[-1].line.version
    ending = [
        Column(_("The clinician"), list(map(_save, saves)), "edits", is_chain=True),
        Column(_("Signature"), list(_signatures(version)), "signatures", is_chain=True),
    ]
    if account is None:
        return draw(ending, ())
    drafting = [
        Column(_("The request"), list(_request(account)), "request", is_chain=True),
        Column(_("What was read"), list(_reads(account)), "reads"),
        Column(_("Sources"), list(_sources(account)), "sources"),
        Column(_("Written by code"), list(_code(account)), "code"),
        Column(_("Model and check"), list(_model(account)), "model", is_chain=True),
    ]
    return draw([*drafting, *ending], _edges(account))


def _request(account: Account) -> Iterator[Node]:
    run, grant = account.run, account.run.grant
    url = reverse("compliance:run", args=[run.id])
    yield Node("asked", _("Asked by"), str(grant.operator), _when(run.created_at), url)
    until = _("Until %s") % _when(grant.expires_at)
    yield Node("grant", _("Grant"), grant.purpose, until, f"{url}#grant")
    if run.team:
        yield _approved(_("Team"), run.team)
    yield from (_approved(_("Skill"), skill) for skill in account.skills)


def _approved(label: str, item: Skill | Team) -> Node:
    url = f"{reverse('compliance:changes')}?kind={item._meta.label_lower}&target={item.id}"
    return Node(item, label, item.title[active_language()], str(item), url)


def _reads(account: Account) -> Iterator[Node]:
    url = reverse("compliance:run", args=[account.run.id])
    for call in account.reads:
        note = _("Returned: %d") % len(call.sources)
        yield Node(call, _("Tool call"), str(call), note, f"{url}#call-{call.id}")
    if others := account.other_reads:
        title = _("Other reads: %d") % len(others)
        yield Node("reads", _("Not cited here"), title, "", f"{url}#call-{others[0].id}")


def _sources(account: Account) -> Iterator[Node]:
    for cited in account.cited:
        item, card = cited.evidence, cited.evidence.card
        note = card.when
        if item.is_stale:
            note = _("Changed since") if item.current else _("Withdrawn since")
        label, tone = f"{card.label} · v{card.source.version}", "warning" * item.is_stale
        words = card.text[slice(*card.source.span)] if card.source.span else card.title
        yield Node(card.source, label, words, note, source_url(card.source), tone)


def _code(account: Account) -> Iterator[Node]:
    for each in account.by_code:
        sentence, rules = each.sentence, " ".join(f"{n} {v}" for n, v in each.rules.items())
        url = f"{reverse('compliance:run', args=[account.run.id])}#sentence-{sentence.id}"
        yield Node(sentence, f"F{sentence.number} · {origin(sentence)}", sentence.text, rules, url)


def _model(account: Account) -> Iterator[Node]:
    for each in account.by_model:
        sentence = each.sentence
        for call in (exchange.call for exchange in each.exchanges):
            label = purpose_of(call)
            where = (
                _("Outside the hospital") if call.deployment.is_outside else call.deployment.model
            )
            yield Node((call, sentence), label, str(call.deployment), where, f"#call-{call.id}")
        tone = "danger" * (sentence.verdict == Verdict.UNSUPPORTED)
        url = f"#sentence-{sentence.id}"
        yield Node(sentence, _("Verdict"), sentence.text, origin(sentence), url, tone)


def _edges(account: Account) -> Iterator[Edge]:
    for cited in account.cited:
        source = cited.evidence.card.source
        for call, returned in account.reads.items():
            if (source.kind, source.id, source.version) in returned:
                yield call, source
        yield from ((source, e.sentence) for e in account.by_code if source in e.sentence.sources)


def _save(save: Save) -> Node:
    version = save.line.version
    label = _("Version %(number)s") % {"number": version.number} + f" · {version.author}"
    node = Node(save.line, label, save.act, _when(version.created_at), _url(version))
    return replace(node, note=_("Overrode a check"), tone="danger") if save.overrides else node


def _signatures(version: Version) -> Iterator[Node]:
    given = signatures_of(version)
    for each in given:
        label = _("Countersigned by") if each is not given[0] else _("Signed by")
        tone = "done" * isinstance(each, Signature)
        yield Node(each, label, str(each.signer), _when(each.signed_at), _url(version), tone)
    if not version.is_signed:
        title = _("Awaits a countersignature") if given else _("Not signed")
        yield Node("unsigned", _("Signature"), title, "", _url(version), "warning")


def _url(version: Version) -> str:
    document = version.document
    return reverse("documents:version", args=[document.patient_id, document.id, version.number])


def _when(time: datetime) -> str:
    return str(Moment(timezone.localtime(time)))
