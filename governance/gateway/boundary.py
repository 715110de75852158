"""Whether a question or the library's text may go to a server now, and the record that it did."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from governance.access import grants
from governance.access.models import Grant
from governance.accounts.models import User
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.gateway import disclosures
from governance.gateway.classes import OF_SEARCH
from governance.gateway.connections import release_connection
from governance.gateway.models import DataPolicy, Deployment, Disclosure
from governance.gateway.purposes import LIBRARY
from governance.gateway.queries import policy_allowing, require_approved
from governance.gateway.remote import Witness
from governance.privacy import registry


@dataclass(slots=True)
class Permit(Witness):
    """For one call, which may take many requests. Each is checked; the first is an audit event."""

    deployment: Deployment
    grant: Grant | None
    by: User | None
    texts: int
    is_recorded: bool = False
    holds_questions: bool = False
    disclosure: Disclosure | None = None

    def masked(self, questions: Sequence[str]) -> Sequence[str]:
        """A question may name a patient. No text comes back, so nothing is restored."""
        if not self.deployment.is_outside:
            return questions
        from governance.privacy.masking import mask

        self.holds_questions = True
        patient_id = self.grant.patient_id if self.grant else None
        known = registry.known_to(self.deployment.organisation_id, patient_id)
        return [mask(question, known).text for question in questions]

    def sending(self, request: dict[str, Any]) -> None:
        deployment, grant = self.deployment, self.grant
        try:
            if grant:
                grants.verify(grant)
            asker = grant or self.by or deployment
            require_approved(deployment, asker.organisation_id)
            policy = policy_allowing(deployment, LIBRARY, OF_SEARCH)
            if grant:
                policy_allowing(deployment, grant.purpose, OF_SEARCH)
            if (policy or grant) and not self.is_recorded:
                self._record(policy)
            if self.holds_questions and (by := grant.operator if grant else self.by):
                self.disclosure = disclosures.record(
                    request,
                    recipient=deployment.recipient,
                    basis=str(policy),
                    organisation_id=deployment.organisation_id,
                    grant=grant,
                    by=by,
                )
        finally:
            release_connection()

    def received(self, reply: bytes, *, failure: str = "") -> None:
        if self.disclosure:
            disclosures.complete(self.disclosure, reply.decode(errors="replace"), failure=failure)
            release_connection()

    def _record(self, policy: DataPolicy | None) -> None:
        deployment, grant = self.deployment, self.grant
        audit.record(
            Act.MODEL_CALLED,
            deployment,
            by=grant.operator if grant else self.by or deployment.organisation,
            patient_id=grant.patient_id if grant else None,
            deployment=str(deployment),
            job=deployment.job,
            outside=deployment.is_outside,
            purpose=grant.purpose if grant else LIBRARY,
            texts=self.texts,
            **({"policy": str(policy)} if policy else {}),
            **({"grant": str(grant.id)} if grant else {}),
        )
        self.is_recorded = True
