"""An announcement has ids, codes and times. Its receiver asks the API for the rest."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from time import time
from typing import Any

import httpx
import orjson
from django.utils.translation import gettext as _

from agents.runs.models import Run
from governance.gateway.failures import ModelFailure
from governance.gateway.transport import http_client
from portal.interop.fhir.wire import wait_of
from portal.interop.outbox import signatures
from portal.interop.outbox.delivering import SECONDS, Delay, off_the_database
from portal.interop.outbox.models import Kind, Letter, Refused, Webhook
from portal.interop.outbox.models.links import Send
from portal.worklist.models import Step


@contextmanager
def announcing_to(webhook: Webhook) -> Iterator[Send]:
    with http_client(is_outside=False, seconds=SECONDS) as http:
        yield partial(_announce, http, webhook)


def _announce(http: httpx.Client, webhook: Webhook, letter: Letter) -> str:
    if not all(keys := [signatures.secret_called(name) for name in webhook.keys]):
        raise Delay(signatures.UNUSABLE)
    data = _of_run(letter) if letter.kind == Kind.RUN else _of_item(letter)
    body = orjson.dumps({"type": letter.kind, "timestamp": letter.posted_at, "data": data})
    headers = signatures.headers_for(str(letter.key), body, at=int(time()), keys=keys)
    off_the_database()
    try:
        reply = http.post(
            webhook.address, content=body, headers=headers | {"Content-Type": "application/json"}
        )
    except (httpx.HTTPError, ModelFailure) as error:
        if isinstance(error, ModelFailure) and error.code == "not_inside":
            raise Delay(_("The address leads outside the hospital, so nothing was sent.")) from None
        raise Delay(_("The receiver could not be reached, or did not answer.")) from None
    if reply.is_success:
        return ""
    answer = _("The receiver answered HTTP %d.") % reply.status_code
    if reply.status_code == httpx.codes.GONE:
        raise Refused(answer)
    raise Delay(answer, wait=wait_of(reply.headers))


def _of_run(letter: Letter) -> dict[str, Any]:
    run = Run.objects.select_related("grant__operator").get(id=letter.thread)
    return {
        "id": run.id,
        "state": run.state,
        "purpose": run.grant.purpose,
        "operator": run.grant.operator.username,
        "patient": run.grant.patient_id,
        "encounter": run.grant.encounter_id,
        "url": f"/api/v1/runs/{run.id}/",
    }


def _of_item(letter: Letter) -> dict[str, Any]:
    """Not its kind, which may say what the patient has."""
    step = Step.objects.select_related("item", "owner").get(
        item=letter.thread, number=letter.number
    )
    return {
        "id": step.item_id,
        "severity": step.item.severity.value,
        "owner": step.owner and step.owner.username,
        "due_at": step.due_at,
        "patient": step.item.patient_id,
        "encounter": step.item.encounter_id,
        "url": f"/api/v1/items/{step.item_id}/",
    }
