"""How our things and people are named in FHIR."""

from typing import Any

from governance.accounts.models import User
from portal.chart.fhir.values import Node
from portal.interop.outbox.models import Letter

HL7 = "http://terminology.hl7.org/CodeSystem"
OURS = "urn:countersign"
SENT = f"{OURS}:sent"  # The system of a letter's key.


def alias_of(letter: Letter) -> str:
    """What the chart calls it, if it comes back."""
    return f"DocumentReference?identifier={SENT}|{letter.key}"


def ours(what: str, id_: object, *, type_: str = "", display: str = "") -> Node:
    """A reference to something that has no resource on any server."""
    identifier = {"system": f"{OURS}:{what}", "value": str(id_)}
    return {"type": type_, "identifier": identifier, "display": display}


def product() -> Node:
    return ours("software", "countersign", type_="Device", display="Countersign")


def person(user: User, staff_issuer: str) -> Node:
    reference = ours("account", user.username, type_="Practitioner", display=str(user))
    if staff_issuer:
        reference["identifier"]["system"] = staff_issuer
    return reference


def coded(system: str, *codes: str, text: str = "") -> Node:
    return {"coding": [{"system": system, "code": code} for code in codes], "text": text}


def pruned(value: Any) -> Any:
    """FHIR allows no null, and no empty text, list or object."""
    if isinstance(value, dict):
        kept = ((key, pruned(each)) for key, each in value.items())
        return {key: each for key, each in kept if each is not None} or None
    if isinstance(value, list):
        return [each for each in map(pruned, value) if each is not None] or None
    return None if isinstance(value, str) and not value.strip() else value
