"""From a call to its cards, with the record of what was shown to whom."""

from collections.abc import Sequence
from uuid import UUID, uuid5

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from governance.audit import actions as audit
from governance.audit.models import Act
from knowledge.drugs.review.values import Finding
from portal.chart.fhir.values import Node
from portal.interop.hooks import markdown, notices
from portal.interop.hooks.calls import Call
from portal.interop.hooks.charts import Who, who_in
from portal.interop.hooks.models import Card, Hook, Reason
from portal.interop.hooks.notices import Notice
from portal.interop.hooks.queries import overridden_lately
from portal.interop.hooks.reading import read
from portal.interop.hooks.reviewing import Reviewed, reviewed
from portal.interop.launch.models import SmartLaunch
from portal.pharmacy.report import rule_in_words
from portal.pharmacy.summaries import alert_of
from portal.worklist.queries import of_team

TOPICS, REASONS = "urn:countersign:card-topic", "urn:countersign:override-reason"
FOR_ITEMS = (Reason.HANDLED, Reason.MONITORED, Reason.WRONG)
FOR_FINDINGS = (Reason.BENEFIT, Reason.MONITORED, Reason.TOLERATED, Reason.WRONG)


def answer(call: Call, site: str) -> list[Node]:
    """In the active language. `site` is our own address, with no closing slash."""
    sent, who = read(call), who_in(call)
    made = reviewed(call, sent, who)
    findings = made.review.findings if made.review else ()
    is_viewing = call.hook is Hook.PATIENT_VIEW
    found = _on_opening(who, findings) if is_viewing else list(map(notices.of_finding, findings))
    standing = notices.standing(call, sent, made, has_chart=who.chart is not None)
    shown = sorted(
        [*notices.few(found), standing], key=lambda each: notices.WORST_FIRST.index(each.indicator)
    )
    rows = [_row(call, who, made, notice) for notice in shown]
    _record(call, who, [row for row in rows if row])
    link = _link(call, who, site)
    return [
        _card(notice, [_link_to_item(notice, site)] if notice.item else link)
        | (_choices(row.id, notice, made) if row else {})
        for notice, row in zip(shown, rows, strict=True)
    ]


def _on_opening(who: Who, findings: Sequence[Finding]) -> list[Notice]:
    items, overridden = [], set()
    if who.chart and (by := who.person):
        patient = who.chart.patient
        items = list(of_team(by).filter(patient=patient).select_related("organisation"))
        overridden = overridden_lately(patient, by=by) if findings else set()
    return [
        *map(notices.of_item, items),
        *(
            notices.of_standing_finding(f, is_overridden=alert_of(f) in overridden)
            for f in findings
        ),
    ]


def _row(call: Call, who: Who, made: Reviewed, notice: Notice) -> Card | None:
    if not (notice.finding or notice.item):
        return None
    rule = rule_in_words(notice.finding, made.review) if notice.finding and made.review else None
    return Card(
        organisation_id=call.caller.organisation_id,
        caller=call.caller.slug,
        hook=call.hook,
        person=who.person,
        patient_id=who.record.chart_id if who.record else None,
        item=notice.item,
        alert=alert_of(notice.finding) if notice.finding else "",
        rule=rule and {"zh": rule.zh, "en": rule.en},
        summary=markdown.one_line(notice.summary),
        indicator=notice.indicator,
    )


@transaction.atomic
def _record(call: Call, who: Who, rows: list[Card]) -> None:
    Card.objects.bulk_create(rows)
    audit.record(
        Act.CARDS_SHOWN,
        call.caller,
        by=who.person or call.caller.organisation,
        patient_id=who.chart.patient.id if who.chart else None,
        hook=call.hook.value,
    )


def _card(notice: Notice, links: list[Node]) -> Node:
    card = {
        "summary": markdown.summary(notice.summary),
        "detail": notice.detail,
        "indicator": notice.indicator.value,
        "source": {"label": _("Countersign"), "topic": {"system": TOPICS, "code": notice.topic}},
        "links": links,
    }
    return {name: value for name, value in card.items() if value}


def _choices(id_: UUID, notice: Notice, made: Reviewed) -> Node:
    reasons = [
        {"system": REASONS, "code": reason.value, "display": str(reason.label)}
        for reason in (FOR_ITEMS if notice.item else FOR_FINDINGS)
    ]
    choices: Node = {"uuid": str(id_), "overrideReasons": reasons}
    if notice.finding and (removals := _removals(id_, notice.finding, made)):
        choices |= {"suggestions": removals, "selectionBehavior": "at-most-one"}
    return choices


def _removals(card: UUID, finding: Finding, made: Reviewed) -> list[Node]:
    """We never write a prescription, so all that we offer is to drop a draft."""
    drafts = (made.drafts[place] for place in finding.orders if place < len(made.drafts))
    labels = {
        draft.reference: markdown.summary(_("Remove the draft order: %s") % draft.fact.name)
        for draft in drafts
        if draft.reference and finding.needs_attention
    }
    return [
        {
            "uuid": str(uuid5(card, reference)),
            "label": label,
            "actions": [{"type": "delete", "description": label, "resourceId": reference}],
        }
        for reference, label in labels.items()
    ]


def _link(call: Call, who: Who, site: str) -> list[Node]:
    """A SMART launch is offered for every patient, so it tells nothing of whom we hold."""
    ours = {"organisation": call.caller.organisation_id, "address": call.caller.address}
    label = _("Open the patient in Countersign")
    if SmartLaunch.in_force().filter(**ours).exists():
        return [{"label": label, "url": site + reverse("launch:smart"), "type": "smart"}]
    if who.chart is None:
        return []
    address = site + reverse("chart:patient", args=[who.chart.patient.id])
    stay = f"?encounter={who.chart.stay.id}" if who.chart.stay else ""
    return [{"label": label, "url": address + stay, "type": "absolute"}]


def _link_to_item(notice: Notice, site: str) -> Node:
    assert notice.item
    address = site + reverse("worklist:item", args=[notice.item.patient_id, notice.item.id])
    return {"label": _("Open the item in Countersign"), "url": address, "type": "absolute"}
