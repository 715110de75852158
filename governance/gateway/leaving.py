"""A prompt as it may leave the hospital. Nothing here runs for a deployment that is inside."""

from collections.abc import Mapping
from dataclasses import replace

from governance.access.models import Grant
from governance.gateway.models import Deployment, ModelCall
from governance.gateway.prompts import Message, Prompt
from governance.gateway.queries import policy_allowing
from governance.privacy import registry
from governance.privacy.placeholders import identifiers_in

# It quotes no placeholder, or a model that copied the example would name somebody.
NOTICE = (
    "Capitals and a number in square brackets stand for a name or another identifier. "
    "Copy each exactly where it is needed, and make up none."
)


def as_sent(
    prompt: Prompt, deployment: Deployment, grant: Grant
) -> tuple[Prompt, Mapping[str, str]]:
    """With what each placeholder stands for. Raises `ModelFailure` unless a policy covers it all.

    A repair or a later stage may quote a name without the words that gave it away, so all that
    the run's earlier calls hid is hidden again.
    """
    if not policy_allowing(deployment, grant.purpose, prompt.classes):
        return prompt, {}
    from governance.privacy.masking import mask_together

    earlier = ModelCall.objects.filter(grant=grant).values_list("placeholders", flat=True)
    known = registry.known_to(grant.organisation_id, grant.patient_id)
    known += (identifier for originals in earlier for identifier in identifiers_in(originals))
    masked = mask_together([message.content for message in prompt.messages], known)
    first, *rest = (Message(m.role, t.text) for m, t in zip(prompt.messages, masked, strict=True))
    messages = [Message(first.role, f"{first.content}\n\n{NOTICE}"), *rest]
    return replace(prompt, messages=messages), masked[0].originals
