from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from governance.access.models import Basis
from governance.accounts.requests import SignedInRequest
from governance.audit import actions as audit
from governance.audit.models import Act, Event
from governance.subjects.models import records_of
from portal.documents import presenters
from portal.inquiries import queries
from portal.inquiries.replay.account import Account
from portal.inquiries.replay.edits import saves_of
from portal.inquiries.replay.graph import graph_of


@require_safe
def sentence(request: SignedInRequest, line_id: int) -> HttpResponse:
    line = queries.line_for(line_id, by=request.user)
    version, patient = line.version, line.version.document.patient
    audit.record(Act.DOCUMENT_READ, version, by=request.user, patient_id=patient.id, line=line.id)
    account = Account(line, line.origin, by=request.user) if line.origin else None
    saves = saves_of(line)
    context: dict[str, object] = {
        "line": line,
        "version": version,
        "document": version.document,
        "patient": patient,
        "newest": version.document.versions.defer("sections").first(),
        "sections": presenters.shown(version, list(version.lines.all())),
        "account": account,
        "saves": saves,
        "signatures": queries.signatures_of(version),
        "graph": graph_of(account, saves),
    }
    if account:
        audit.record(Act.TRAIL_READ, account.run, by=request.user, patient_id=patient.id)
        requests = Event.objects.filter(patient__in=records_of(patient.id), act=Act.RUN_REQUESTED)
        asking = requests.filter(target_id=account.run.id).first()
        context |= {"asking": asking, "basis": asking and dict(Basis.choices).get(asking.basis)}
    return render(request, "inquiries/replay/sentence.html", context)
