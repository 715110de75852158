from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from agents.runs.queries import run_for
from governance.access.rights import Right, require
from governance.accounts.requests import SignedInRequest
from governance.audit import actions as audit
from governance.audit.models import Act
from portal.compliance.entries import link_to_version
from portal.compliance.replay import canceller, documents_read, replay


@require_safe
def run(request: SignedInRequest, run_id: UUID) -> HttpResponse:
    require(request.user, Right.AUDIT)
    run = run_for(run_id, by=request.user)
    audit.record(Act.TRAIL_READ, run, by=request.user, patient_id=run.grant.patient_id)
    steps = replay(run)
    adoptions = run.adoptions.select_related("document", "author", "signature__signer")
    context = {
        "run": run,
        "grant": run.grant,
        "canceller": canceller(run),
        "later": run.attempts.order_by("created_at"),
        "steps": steps,
        "skills": list(dict.fromkeys(replayed.step.skill for replayed in steps)),
        "deployments": list({e.call.deployment: None for s in steps for e in s.exchanges}),
        "library": documents_read(run),
        "adoptions": [(v, link_to_version(v)) for v in adoptions.order_by("created_at")],
    }
    return render(request, "compliance/run.html", context)
