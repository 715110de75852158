"""A signed document and a pharmacist's decision go out in one shape."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha1
from typing import NamedTuple

from django.db.models import Model

from governance.accounts.models import Organisation, User
from governance.sources import Source
from governance.subjects.models import Encounter, Patient
from knowledge.facts import Language
from portal.chart.fhir.values import Node
from portal.interop.outbox.fhir.names import HL7, OURS, SENT, coded, person, product, pruned

PARTS = f"{HL7}/provenance-participant-type"
# Of ASTM E1762, whose codes FHIR takes for kinds of signature.
AUTHORS, VERIFICATION = "1.2.840.10065.1.12.1.1", "1.2.840.10065.1.12.1.5"


class Signing(NamedTuple):
    signer: User
    at: datetime
    is_countersignature: bool = False


class Share(NamedTuple):
    """What code or one model wrote."""

    device: Node
    part: str
    words: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Paper:
    of: Model  # The version or the prescription.
    organisation: Organisation
    patient: Patient | None
    encounter: Encounter | None
    type: Node
    title: str
    language: Language
    text: str
    at: datetime  # When it was signed, or sent for signing.
    status: str  # A `docStatus`.
    authors: Sequence[User]
    signings: Sequence[Signing]  # If it is signed, the last made it so.
    shares: Sequence[Share]
    sources: Sequence[Source]
    reason: str = ""  # For an amendment.
    events: Sequence[Node] = ()
    related: Sequence[Node] = ()

    @property
    def is_signed(self) -> bool:
        return self.status != "preliminary"


@dataclass(frozen=True, slots=True, kw_only=True)
class Setting:
    """References, as one server knows them."""

    key: str
    staff_issuer: str = ""
    patient: Node | None = None
    encounter: Node | None = None
    replaced: Sequence[str] = ()
    sources: Sequence[Node] = ()


def document_reference(paper: Paper, there: Setting) -> Node:
    identifier = {"system": SENT, "value": there.key}
    is_restricted = paper.patient is not None and paper.patient.is_restricted
    signer = paper.signings[-1].signer if paper.is_signed else None
    resource: Node = pruned(
        {
            "resourceType": "DocumentReference",
            "masterIdentifier": identifier,
            "identifier": [identifier],
            "status": "current",
            "docStatus": paper.status,
            "type": paper.type,
            "subject": there.patient,
            "date": _instant(paper.at, paper),
            "author": [person(author, there.staff_issuer) for author in paper.authors],
            "authenticator": signer and person(signer, there.staff_issuer),
            "custodian": {"type": "Organization", "display": paper.organisation.name},
            "relatesTo": [
                {"code": "replaces", "target": {"reference": each}} for each in there.replaced
            ],
            "description": paper.title,
            "securityLabel": [coded(f"{HL7}/v3-Confidentiality", "R" if is_restricted else "N")],
            "content": [{"attachment": _attachment(paper)}],
            "context": {
                "encounter": [there.encounter],
                "event": list(paper.events),
                "related": list(paper.related),
            },
        }
    )
    return resource


def provenance(paper: Paper, there: Setting, target: str) -> Node:
    """R4 gives a Provenance no identifier, so a tag holds the key."""
    resource: Node = pruned(
        {
            "resourceType": "Provenance",
            "meta": {"tag": [{"system": SENT, "code": there.key}]},
            "target": [{"reference": target}],
            "recorded": _instant(paper.at, paper),
            "reason": [{"text": paper.reason}],
            "activity": coded(f"{HL7}/v3-DocumentCompletion", "LA" if paper.is_signed else "UC"),
            "agent": _agents(paper, there.staff_issuer),
            "entity": [
                *({"role": "revision", "what": {"reference": each}} for each in there.replaced),
                *({"role": "source", "what": each} for each in there.sources),
            ],
            "signature": [
                {
                    "type": coded(
                        "urn:iso-astm:E1762-95:2013",
                        VERIFICATION if each.is_countersignature else AUTHORS,
                    )["coding"],
                    "when": _instant(each.at, paper),
                    "who": person(each.signer, there.staff_issuer),
                }
                for each in paper.signings
            ],
        }
    )
    return resource


def _agents(paper: Paper, staff_issuer: str) -> list[Node]:
    def agent(part: str, role: str, who: Node, words: str = "") -> Node:
        roles = [coded(f"{OURS}:role", role, text=words)]
        return {"type": coded(PARTS, part), "role": roles, "who": who}

    signers = (
        agent(
            "legal" if paper.is_signed and each is paper.signings[-1] else "attester",
            "countersigner" if each.is_countersignature else "signer",
            person(each.signer, staff_issuer),
        )
        for each in paper.signings
    )
    return [
        *(agent("author", "author", person(each, staff_issuer)) for each in paper.authors),
        *signers,
        *(agent("assembler", each.part, each.device, each.words) for each in paper.shares),
        agent("composer", "sender", product()),
    ]


def _attachment(paper: Paper) -> Node:
    data = paper.text.encode()
    return {
        "contentType": "text/plain; charset=utf-8",
        "language": {"zh": "zh-CN", "en": "en"}[paper.language],
        "data": b64encode(data).decode(),
        "size": len(data),
        "hash": b64encode(sha1(data, usedforsecurity=False).digest()).decode(),
        "title": paper.title,
        "creation": _instant(paper.at, paper),
    }


def _instant(at: datetime, paper: Paper) -> str:
    return at.astimezone(paper.organisation.zone).isoformat(timespec="seconds")
