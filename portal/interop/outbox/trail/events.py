"""One event. Its type is DICOM's, as FHIR prefers, and its subtype is our own act."""

from ipaddress import ip_address
from typing import NamedTuple

import orjson

from governance.access.models import Basis
from governance.audit.models import Act, Event
from portal.chart.fhir.values import Node
from portal.compliance import tabs
from portal.interop.outbox.fhir.names import HL7, OURS, coded, ours, product, pruned

DICOM = "http://dicom.nema.org/resources/ontology/DCM"
FAILURES = (Act.REFUSED, Act.SIGN_IN_FAILED, Act.LOCKED_OUT, Act.TOKEN_REFUSED)
CREATIONS = (Act.CHART_IMPORTED, Act.ADOPTED, Act.DOCUMENT_SAVED, Act.REMINDED, Act.TOKEN_ISSUED)


class Type(NamedTuple):
    code: str
    display: str
    subtype: str = ""


ACTIVITY, RECORD = Type("110100", "Application Activity"), Type("110110", "Patient Record")
TYPES: dict[str, Type] = {
    **dict.fromkeys(tabs.SESSIONS, Type("110114", "User Authentication")),
    **dict.fromkeys(tabs.REFUSALS, Type("110113", "Security Alert")),
    **dict.fromkeys(tabs.EXPORTS, Type("110106", "Export")),
    **dict.fromkeys((Act.PATIENTS_LISTED, Act.LIBRARY_SEARCHED), Type("110112", "Query")),
    Act.SIGNED_IN: Type("110114", "User Authentication", "110122"),
    Act.SIGN_IN_FAILED: Type("110114", "User Authentication", "110122"),
    Act.SIGNED_OUT: Type("110114", "User Authentication", "110123"),
    Act.EMERGENCY_OPENED: Type("110113", "Security Alert", "110127"),
    Act.RIGHTS_CHANGED: Type("110113", "Security Alert", "110137"),
    Act.TRAIL_READ: Type("110101", "Audit Log Used"),
    Act.CHART_IMPORTED: Type("110107", "Import"),
}
ACTIONS: dict[str, str] = {
    **dict.fromkeys((*tabs.RUNS, *tabs.SESSIONS, *tabs.REFUSALS), "E"),
    **dict.fromkeys((*tabs.READS, *tabs.EXPORTS), "R"),
    **dict.fromkeys(CREATIONS, "C"),
    **dict.fromkeys((Act.FORGOTTEN, Act.MESSAGE_DISCARDED), "D"),
}


def audit_event(event: Event, site: str, record_number: str = "") -> Node:
    type_ = TYPES.get(event.act) or (RECORD if event.patient_id else ACTIVITY)
    subtypes = [(f"{OURS}:act", event.act), *[(DICOM, type_.subtype)] * bool(type_.subtype)]
    is_emergency = event.basis == Basis.EMERGENCY or event.act == Act.EMERGENCY_OPENED
    resource: Node = pruned(
        {
            "resourceType": "AuditEvent",
            "id": str(event.id),
            "type": {"system": DICOM, "code": type_.code, "display": type_.display},
            "subtype": [{"system": system, "code": code} for system, code in subtypes],
            "action": ACTIONS.get(event.act, "U"),
            "recorded": event.at.isoformat(timespec="microseconds"),
            "outcome": "4" if event.act in FAILURES else "0",
            "purposeOfEvent": [
                coded(f"{HL7}/v3-ActReason", "BTG") if is_emergency else None,
                {"text": event.purpose},
            ],
            "agent": [_requestor(event), _model(event)],
            "source": {"site": site, "observer": product()},
            "entity": [*_patients(event, record_number), _target(event)],
        }
    )
    return resource


def _requestor(event: Event) -> Node:
    """With no account, the product itself or a command on the server."""
    return {
        "who": ours("account", event.account, type_="Practitioner") if event.account else product(),
        "altId": event.account,
        "requestor": True,
        "network": event.address and {"address": event.address, "type": _network(event.address)},
        "purposeOfUse": [coded(f"{OURS}:basis", event.basis) if event.basis else None],
    }


def _model(event: Event) -> Node | None:
    if not (event.deployment and event.act == Act.MODEL_CALLED):
        return None
    return {"who": ours("deployment", event.deployment, type_="Device"), "requestor": False}


def _network(address: str) -> str:
    try:
        ip_address(address)
    except ValueError:
        return "1"  # A machine's name.
    return "2"


def _patients(event: Event, record_number: str) -> list[Node]:
    """A list's patients too, so that a search for who saw a patient finds it."""
    listed = event.detail.get("patients", []) if event.act == Act.PATIENTS_LISTED else []
    return [
        {
            "what": ours("patient", id_, type_="Patient"),
            "type": {"system": f"{HL7}/audit-entity-type", "code": "1"},
            "role": {"system": f"{HL7}/object-role", "code": "1"},
            "detail": _details({"record_number": record_number * (id_ == event.patient_id)}),
        }
        for id_ in filter(None, (event.patient_id, *listed))
    ]


def _target(event: Event) -> Node:
    detail = {"channel": event.channel} | event.detail
    if event.act == Act.PATIENTS_LISTED:
        detail.pop("patients", None)
    return {
        "what": ours(event.target_type, event.target_id) if event.target_id else None,
        "type": {"system": f"{HL7}/audit-entity-type", "code": "2"},
        "detail": _details(detail),
    }


def _details(detail: dict[str, object]) -> list[Node]:
    texts = {k: v if isinstance(v, str) else orjson.dumps(v).decode() for k, v in detail.items()}
    return [{"type": name, "valueString": text} for name, text in texts.items() if text.strip()]
