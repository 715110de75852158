from functools import partial
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from agents.runs.queries import is_closed_to
from governance.access.rights import Right, opening, over_notes
from governance.accounts.requests import SignedInRequest
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Absent, Forbidden, Refusal
from portal.config.context import rights
from portal.documents import actions, editor, posting, presenters, queries
from portal.documents.actions.guards import to_write_in
from portal.documents.arrivals import arrivals_for
from portal.documents.faults import faults_in
from portal.documents.holds import holds_on
from portal.documents.models import Document, Line
from portal.documents.printing.files import FORMS, response_with


def document(
    request: SignedInRequest, patient_id: UUID, document_id: UUID, number: int | None = None
) -> HttpResponse:
    found = queries.document_for(document_id, patient_id=patient_id, by=request.user)
    versions = queries.versions_of(found)
    if (version := next((v for v in versions if number in (None, v.number)), None)) is None:
        raise Absent(patient_id=patient_id)
    lines = queries.lines_of(version)
    audit.record(Act.DOCUMENT_READ, version, by=request.user, patient_id=patient_id)
    context = {
        "version": version,
        "versions": versions,
        "is_latest": version == versions[0],
        "sections": presenters.shown(version, lines),
        "holds": holds_on(lines),
        "may_sign": not version.awaits_countersignature
        or queries.may_countersign(version, by=request.user),
    }
    if not version.is_signed:
        context["arrivals"] = arrivals_for(found, lines, by=request.user)
        context["risks"] = presenters.risks_of(version, lines, by=request.user)
        if (
            version == versions[0]
            and context["may_sign"]
            and opening(patient_id, over_notes(Right.SIGN, found.category), by=request.user)
        ):
            context["faults"] = faults_in(version, by=request.user)
    return render(
        request,
        "documents/document.html",
        _about(found) | context | rights(request, found.category),
    )


def edit(request: SignedInRequest, patient_id: UUID, document_id: UUID) -> HttpResponse:
    def show(edit: actions.Edit | None = None, refusal: Refusal | None = None) -> HttpResponse:
        found = to_write_in(document_id, patient_id, request.user)
        latest = queries.version_of(found)
        held = [] if refusal else holds_on(queries.lines_of(latest))
        shown = editor.Editor.opened(
            found, latest, latest.sections, edit, refusal, held, by=request.user
        )
        audit.record(Act.DOCUMENT_READ, latest, by=request.user, patient_id=patient_id)
        context = _about(found) | {"editor": shown}
        return render(request, "documents/edit.html", context, status=shown.status)

    if request.method != "POST":
        return show()
    save = partial(actions.revise, document_id, patient_id=patient_id, by=request.user)
    keep = partial(actions.keep, document_id, patient_id=patient_id, by=request.user)
    return posting.submit(request, patient_id, save, keep, show)


def line(
    request: SignedInRequest, patient_id: UUID, document_id: UUID, line_id: int
) -> HttpResponse:
    found = queries.document_for(document_id, patient_id=patient_id, by=request.user)
    chosen = Line.objects.filter(version__document=found, id=line_id).first()
    if chosen is None:
        raise Absent
    audit.record_read(Act.DOCUMENT_READ, chosen.version, by=request.user, patient_id=patient_id)
    is_closed = chosen.origin and is_closed_to(request.user, chosen.origin.step.run)
    context = _about(found) | {"line": chosen, "is_closed": is_closed}
    return render(request, "documents/line.html", context)


def compare(
    request: SignedInRequest, patient_id: UUID, document_id: UUID, old: int, new: int
) -> HttpResponse:
    found = queries.document_for(document_id, patient_id=patient_id, by=request.user)
    before, after = queries.version_of(found, old), queries.version_of(found, new)
    for version in (before, after):
        audit.record(Act.DOCUMENT_READ, version, by=request.user, patient_id=patient_id)
    context = {
        "before": before,
        "after": after,
        "versions": queries.versions_of(found),
        "sections": editor.changed_sections(before.sections, after.sections),
    }
    return render(
        request, "documents/compare.html", _about(found) | context | rights(request, found.category)
    )


@require_POST
def sign(
    request: SignedInRequest, patient_id: UUID, document_id: UUID, number: int
) -> HttpResponse:
    try:
        signature = actions.sign(
            document_id,
            version=number,
            seen=request.POST.get("seen", ""),
            despite_faults="despite_faults" in request.POST,
            patient_id=patient_id,
            by=request.user,
        )
        waits = _("It counts as signed once a doctor in charge has countersigned it.")
        messages.success(request, _("Signed.") if signature.version.is_signed else waits)
    except (Absent, Forbidden):
        raise
    except Refusal as refusal:
        messages.error(request, _("Not signed. %s") % refusal)
    return redirect("documents:document", patient_id, document_id)


@require_POST
def copy(
    request: SignedInRequest, patient_id: UUID, document_id: UUID, number: int
) -> HttpResponse:
    section, seen = request.POST.get("section") or None, request.POST.get("seen", "")
    try:
        text = actions.copy_out(
            document_id,
            version=number,
            section=section,
            seen=seen,
            patient_id=patient_id,
            by=request.user,
        )
    except (Absent, Forbidden):
        raise
    except Refusal as refusal:
        return render(request, "documents/copied.html", {"refusal": refusal})
    return render(request, "documents/copied.html", {"text": text})


def print_out(
    request: SignedInRequest, patient_id: UUID, document_id: UUID, number: int, form: str
) -> HttpResponse:
    if form not in FORMS:
        raise Absent
    sheet = actions.print_out(
        document_id, version=number, form=form, patient_id=patient_id, by=request.user
    )
    return response_with(sheet, form)


def _about(document: Document) -> dict[str, object]:
    return {"document": document, "patient": document.patient, "encounter": document.encounter}
