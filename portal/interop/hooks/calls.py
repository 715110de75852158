"""A call's JSON, taken apart. Its `fhirServer` and `fhirAuthorization` are never read."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from governance.audit.refusals import Invalid
from portal.chart.entries import Address, Unreadable
from portal.chart.fhir.parsing import MAX_BUNDLE_DEPTH, Found
from portal.chart.fhir.values import Node, many, one, string, word
from portal.interop.hooks.discovery import LATEST_ONLY
from portal.interop.hooks.models import Caller, Hook
from portal.interop.launch.recognising import STAFF, located

MOST_RESOURCES = 3000
DRAFTS = "draftOrders"


@dataclass(frozen=True, slots=True)
class Call:
    caller: Caller
    hook: Hook
    user: str
    patient: Address
    encounter: Address | None
    selections: list[str]  # Empty unless the hook is order-select.
    drafts: list[Found]
    prefetched: list[Found]
    whole: set[str]  # The keys of the prefetch that were answered in full,
    partial: list[str]  # and those that failed or have a next page.

    def resource(self, address: Address | None) -> Node:
        """The one in the prefetch, under whatever key."""
        bodies = (each.content for each in self.prefetched if isinstance(each.content, dict))
        wanted = address.identifier.lower() if address else None
        return next((body for body in bodies if reference_to(body).lower() == wanted), {})

    def staff_resource(self) -> Node:
        named = (located(self.caller, type_, self.user) for type_ in STAFF)
        return self.resource(next(filter(None, named), None))


def reference_to(body: Node) -> str:
    return f"{string(body, 'resourceType')}/{string(body, 'id')}"


def call_in(body: Node, hook: Hook, caller: Caller) -> Call:
    if string(body, "hook") != hook:
        raise Invalid(_("This service answers only the hook %s.") % hook.value, code="hook")
    context, prefetch = one(body, "context"), one(body, "prefetch")
    _required(body, "hookInstance")
    patient = located(caller, "Patient", _required(context, "patientId", "context."))
    if patient is None:
        raise malformed("context.patientId")
    if hook is not Hook.PATIENT_VIEW and one(context, DRAFTS).get("resourceType") != "Bundle":
        raise malformed(f"context.{DRAFTS}")
    answers = {key[:40]: _unwrapped(answer) for key, answer in prefetch.items()}
    whole = {key for key, answer in answers.items() if _is_whole(answer)}
    call = Call(
        caller=caller,
        hook=hook,
        user=_required(context, "userId", "context."),
        patient=patient,
        encounter=located(caller, "Encounter", string(context, "encounterId")),
        selections=_selections(context) if hook is Hook.ORDER_SELECT else [],
        drafts=[] if hook is Hook.PATIENT_VIEW else list(_resources(context[DRAFTS], DRAFTS)),
        prefetched=[found for key, answer in answers.items() for found in _resources(answer, key)],
        whole=whole,
        partial=[key for key in answers if key not in (*whole, *LATEST_ONLY)],
    )
    if len(call.drafts) + len(call.prefetched) + len(answers) > MOST_RESOURCES:
        raise Invalid(_("A call may hold up to %d resources.") % MOST_RESOURCES, code="too_large")
    return call


def malformed(field: str) -> Invalid:
    message = _("“%s” is missing, or does not have the form that CDS Hooks 2.0 gives it.")
    return Invalid(message % field, code="malformed")


def _required(node: Node, key: str, within: str = "") -> str:
    if not isinstance(node.get(key), str | int) or not 0 < len(text := string(node, key)) <= 500:
        raise malformed(within + key)
    return text


def _selections(context: Node) -> list[str]:
    chosen = context.get("selections")
    if not (chosen and isinstance(chosen, list) and all(isinstance(each, str) for each in chosen)):
        raise malformed("context.selections")
    return chosen


def _unwrapped(answer: Any) -> Any:
    """Before CDS Hooks 1.0, each answer came as an entry of a batch's response."""
    if isinstance(answer, dict) and "resourceType" not in answer and "resource" in answer:
        return answer["resource"]
    return answer


def _is_whole(answer: Any) -> bool:
    """Null says that there is nothing."""
    if not isinstance(answer, dict):
        return answer is None
    has_more = any(word(link, "relation") == "next" for link in many(answer, "link"))
    return not has_more and answer.get("resourceType") not in (None, "OperationOutcome")


def _resources(value: Any, where: str, url: str = "", depth: int = 0) -> Iterator[Found]:
    if value is None and not depth:
        return
    if not (isinstance(value, dict) and isinstance(value.get("resourceType"), str)):
        yield Found(where, Unreadable(_("This is not a FHIR resource: it has no resourceType.")))
    elif value["resourceType"] != "Bundle":
        yield Found(where, value, full_url=url)
    elif depth >= MAX_BUNDLE_DEPTH:
        raise Unreadable(_("This is nested more deeply than any FHIR resource needs."))
    else:
        for n, entry in enumerate(many(value, "entry"), 1):
            place = f"{where} #{n}"
            yield from _resources(entry.get("resource"), place, string(entry, "fullUrl"), depth + 1)
