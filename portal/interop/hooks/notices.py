"""What there is to say, worst first and in few cards. One always says what was not checked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext as _

from governance.accounts.languages import active_language
from knowledge.drugs.review import Review
from knowledge.drugs.review.gaps import causes_of
from knowledge.drugs.review.statements import untried
from knowledge.drugs.review.values import Finding, GapType, State
from knowledge.drugs.review.wording import ACTIONS, CHECKS, SEVERITIES, STATES
from knowledge.facts import Severity
from portal.interop.hooks.calls import Call
from portal.interop.hooks.markdown import bullets, escaped, paragraphs
from portal.interop.hooks.models import Hook
from portal.interop.hooks.reading import Sent
from portal.interop.hooks.reviewing import Reviewed
from portal.worklist.models import Item

MOST_ALONE = 3
MOST_LINES = 20
WORST_FIRST = [Severity.CRITICAL, Severity.WARNING, Severity.INFO]
# The person at the screen can fill these gaps. The others are the pharmacy's to fill.
THEIRS = (GapType.NORMALIZATION_FAILED, GapType.PATIENT_CONTEXT_MISSING)


@dataclass(frozen=True, slots=True)
class Notice:
    topic: str
    indicator: Severity
    summary: str
    detail: str = ""  # Markdown.
    finding: Finding | None = None
    item: Item | None = None


def of_item(item: Item) -> Notice:
    due = f"{item.due_at.astimezone(item.organisation.zone):%Y-%m-%d %H:%M}"
    standing = [item.get_state_display(), item.owner, _("Due at %s") % due]
    detail = paragraphs(escaped(item.text), escaped(" · ".join(map(str, filter(None, standing)))))
    return Notice("worklist", item.severity, item.text, detail, item=item)


def of_finding(finding: Finding) -> Notice:
    language = active_language()
    grade = f"{CHECKS[finding.kind][language]} · {SEVERITIES[finding.severity][language]}"
    grounds = (
        " — ".join(each[language] for each in (ground.text, ground.source_name) if each)
        for ground in finding.grounds
    )
    indicator = Severity.WARNING if finding.needs_attention else Severity.INFO
    return Notice(
        "finding",
        Severity.CRITICAL if finding.interrupts else indicator,
        finding.text[language],
        paragraphs(f"**{escaped(grade)}**", escaped(" + ".join(finding.drugs)), bullets(grounds)),
        finding=finding,
    )


def of_standing_finding(finding: Finding, *, is_overridden: bool) -> Notice:
    """Among orders that are signed already. It would otherwise interrupt at each opening."""
    warns = finding.needs_attention and not is_overridden
    return replace(of_finding(finding), indicator=Severity.WARNING if warns else Severity.INFO)


def few(notices: Sequence[Notice]) -> list[Notice]:
    """The worst stand alone. The rest share a card, which is as urgent as the worst of them."""
    ranked = sorted(notices, key=lambda notice: WORST_FIRST.index(notice.indicator))
    alone = [each for each in ranked[:MOST_ALONE] if each.indicator is not Severity.INFO]
    if len(rest := ranked[len(alone) :]) < 2:
        return ranked
    summary = _("%(count)d more: %(first)s") if alone else _("%(count)d to note: %(first)s")
    summary %= {"count": len(rest), "first": rest[0].summary}
    return [*alone, Notice("more", rest[0].indicator, summary, _listed([n.summary for n in rest]))]


class Lack(NamedTuple):
    cause: str  # For the summary, which is short.
    lines: list[str]
    is_theirs: bool = False


def standing(call: Call, sent: Sent, made: Reviewed, *, has_chart: bool) -> Notice:
    """It only warns where somebody is prescribing, and can fill a gap there and then."""
    review, is_viewing = made.review, call.hook is Hook.PATIENT_VIEW
    lacks = [*_unreviewed(call, sent, made, has_chart), *(_gaps(review) if review else ())]
    basis = _("It rests on what the record system sent, and on the chart in Countersign.")
    if not has_chart:
        basis = _("It rests only on what the record system sent. No chart in Countersign was read.")
    action = ACTIONS[review.escalation][active_language()] if review and not is_viewing else ""
    lines = "\n".join(_listed(lack.lines or [lack.cause]) for lack in lacks)
    detail = paragraphs(lines, escaped(basis), escaped(action))
    if not (lacks or review):
        return Notice("not-checked", Severity.INFO, _("There was no medicine to check."), detail)
    if not lacks:
        return Notice("checked", Severity.INFO, _checked(bool(review and review.findings)), detail)
    warns = not is_viewing and any(lack.is_theirs for lack in lacks)
    summary = _("Not fully checked: %s") if review else _("Not checked: %s")
    summary %= _joined([lack.cause for lack in lacks])
    return Notice("not-checked", Severity.WARNING if warns else Severity.INFO, summary, detail)


def _unreviewed(call: Call, sent: Sent, made: Reviewed, has_chart: bool) -> Iterator[Lack]:
    """What never reached the review, and so cannot be among its gaps."""
    is_viewing = call.hook is Hook.PATIENT_VIEW
    if sent.unread:
        yield Lack(_("Entries that could not be read: %d") % len(sent.unread), sent.unread, True)
    if call.partial:
        cause = _("The record system sent only part of the data")
        yield Lack(cause, [f"{cause}: {', '.join(call.partial)}"], True)
    if not made.knows_medicines and (made.review or is_viewing):
        yield Lack(_("The patient's current medicines are unknown"), [], True)
    if made.review and made.unread_notes:
        yield Lack(_("Older notes that were not read: %d") % made.unread_notes, [])
    if sent.other_orders:
        yield Lack(_("Orders that are not medicines: %d") % sent.other_orders, [])
    if is_viewing and not has_chart:
        yield Lack(_("The worklist was not read"), [])


def _gaps(review: Review) -> Iterator[Lack]:
    language = active_language()
    for type_, same in groupby(review.gaps, lambda gap: gap.type):
        gaps = list(same)
        yield Lack(causes_of(gaps)[language], [g.text[language] for g in gaps], type_ in THEIRS)
    if review.left_out:
        yield Lack(untried(review.left_out)[language], [])


def _checked(has_findings: bool) -> str:
    if has_findings:
        return _("Every check was made. The other cards have all that was found.")
    evidence = STATES[State.NO_KNOWN_EVIDENCE][active_language()]
    return _("%s. A risk may still exist.") % evidence


def _joined(causes: list[str]) -> str:
    return ("；" if active_language() == "zh" else "; ").join(each.rstrip(".。") for each in causes)


def _listed(lines: list[str]) -> str:
    more = [_("%d more are not listed.") % (len(lines) - MOST_LINES)] * (len(lines) > MOST_LINES)
    return bullets([*lines[:MOST_LINES], *more])
