"""Keeping what people did with cards. It closes no item and passes no prescription."""

from datetime import UTC, datetime
from uuid import UUID, uuid5

import orjson
from django.db import transaction
from django.utils.translation import gettext as _

from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Invalid
from knowledge.text.storing import storable
from portal.chart.fhir.values import Node, many, one, string, word
from portal.interop.hooks.answering import REASONS
from portal.interop.hooks.calls import malformed
from portal.interop.hooks.models import Caller, Card, Feedback, Hook, Outcome
from portal.pharmacy.actions.moving import LONGEST_REASON

MOST = 200


@transaction.atomic
def take(body: Node, hook: Hook, caller: Caller) -> dict[str, object]:
    """A client may send the same again, and may send many at once, of which one is not ours."""
    if not (entries := many(body, "feedback")):
        raise malformed("feedback")
    if len(entries) > MOST:
        raise Invalid(_("Send up to %d entries of feedback at once.") % MOST, code="too_large")
    given = sorted(map(_feedback_in, entries), key=lambda each: (each.card_id, each.digest))
    theirs = Card.objects.filter(organisation=caller.organisation_id, caller=caller.slug, hook=hook)
    cards = theirs.select_related("person").in_bulk([each.card_id for each in given])
    added = sum(_keep(each, cards[each.card_id], caller) for each in given if each.card_id in cards)
    unknown = sorted({str(each.card_id) for each in given if each.card_id not in cards})
    return {"recorded": added} | ({"unknownCards": unknown} if unknown else {})


def _keep(given: Feedback, card: Card, caller: Caller) -> bool:
    said = {name: getattr(given, name) for name in ("outcome", "at", "reason", "comment")}
    _kept, is_new = card.feedback.get_or_create(digest=given.digest, defaults=said)
    if is_new:
        by = card.person or caller.organisation
        audit.record(Act.CARD_ANSWERED, card, by=by, patient_id=card.patient_id, card=given.outcome)
    return is_new


def _feedback_in(entry: Node) -> Feedback:
    if (outcome := word(entry, "outcome")) not in Outcome.values:
        raise malformed("feedback.outcome")
    if outcome == Outcome.ACCEPTED and not many(entry, "acceptedSuggestions"):
        raise malformed("feedback.acceptedSuggestions")
    try:
        card = UUID(string(entry, "card"))
    except ValueError:
        raise malformed("feedback.card") from None
    override = one(entry, "overrideReason")
    reason, comment = _reason(one(override, "reason")), storable(string(override, "userComment"))
    if max(len(reason), len(comment)) > LONGEST_REASON:
        message = _("Give a reason, of at most %d characters.") % LONGEST_REASON
        raise Invalid(message, code="too_large")
    digest = uuid5(card, orjson.dumps([outcome, reason, comment]).decode())
    return Feedback(
        card_id=card,
        outcome=outcome,
        at=_time(entry),
        reason=reason,
        comment=comment,
        digest=digest,
    )


def _reason(coding: Node) -> str:
    is_ours = string(coding, "system") == REASONS
    return storable(("" if is_ours else string(coding, "display")) or string(coding, "code"))


def _time(entry: Node) -> datetime:
    try:
        at = datetime.fromisoformat(string(entry, "outcomeTimestamp"))
        at = at.replace(tzinfo=at.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError):
        at = None
    if at is None or not 2000 <= at.year <= 9000:
        raise malformed("feedback.outcomeTimestamp")
    return at
