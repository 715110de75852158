from typing import Any
from uuid import UUID

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from agents.runs.queries import is_closed_to
from governance.access.scoped_admin import actor
from governance.approval.models import State
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Absent, Refusal
from portal.releases import actions, presenters, tasks
from portal.releases.comparing import Report
from portal.releases.models import Evaluation, Release
from portal.releases.queries import attempts_of, evaluation_for, in_review, progress_of
from portal.releases.standing import standing_of

BY_CASE = ("structure", "unsupported", "omitted_by_model", "omitted", "forbidden")


@require_POST
def start(request: HttpRequest, item_id: UUID) -> HttpResponse:
    if not (found := in_review(by=actor(request), id=item_id)):
        raise Absent
    try:
        return redirect("releases:evaluation", actions.evaluate(found[0], by=actor(request)).id)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(_url_of(found[0]))


@require_POST
def stop(request: HttpRequest, evaluation_id: UUID) -> HttpResponse:
    actions.stop(evaluation_id, by=actor(request))
    return redirect("releases:evaluation", evaluation_id)


@require_GET
def evaluation(request: HttpRequest, evaluation_id: UUID) -> HttpResponse:
    found = evaluation_for(evaluation_id, by=actor(request))
    report, (done, total) = Report.load(found.report), progress_of(found)
    if found.is_running and done == total:
        tasks.sweep()  # Someone is waiting.
    standing = standing_of(found.item) if found.item.state == State.IN_REVIEW else None
    cases = [
        (case, [row for row in presenters.rows_of(case.figures) if row.name in BY_CASE])
        for case in sorted(report.cases, key=lambda case: not case.is_worse)
    ]
    shown = {
        "title": _("Evaluation of %s") % found.item,
        "done": done,
        "total": total,
        "is_stale": standing and standing.plan.basis != found.basis,
        "rows": presenters.rows_of(report.figures),
        "reasons": presenters.reasons_of(report),
        "troubles": presenters.troubles_of(report),
        "cases": cases,
    }
    return _page(request, "evaluation", found, shown)


@require_GET
def case(request: HttpRequest, evaluation_id: UUID, case_id: UUID) -> HttpResponse:
    """Its drafts are closed to anyone outside the audience of a library document that they read."""
    by = actor(request)
    found = evaluation_for(evaluation_id, by=by)
    report = next((c for c in Report.load(found.report).cases if c.id == str(case_id)), None)
    if report is None:
        raise Absent
    attempts = list(attempts_of(found).filter(case=case_id))
    sides = [side for live in (True, False) if (side := [a for a in attempts if a.is_live == live])]
    turns = [(str(number), side) for number, side in enumerate(zip(*sides, strict=True), 1)]
    turn, pair = next((each for each in turns if each[0] == request.GET.get("run")), turns[0])
    runs = [attempt.trial.run for attempt in pair]
    is_closed = any(is_closed_to(by, run) for run in runs)
    for run in [] if is_closed else runs:
        audit.record_read(Act.RUN_READ, run, by=by, patient_id=None)
    shown = {
        "title": report.name,
        "report": report,
        "reasons": presenters.losses_in(report),
        "rows": presenters.rows_of(report.figures),
        "turns": [(number, each[0].twin) for number, each in turns],
        "turn": turn,
        "pair": pair,
        "is_closed": is_closed,
        "fields": [] if is_closed else presenters.fields_between(runs),
    }
    return _page(request, "case", found, shown)


def _page(
    request: HttpRequest, name: str, evaluation: Evaluation, shown: dict[str, Any]
) -> HttpResponse:
    about = {"evaluation": evaluation, "item_url": _url_of(evaluation.item)}
    context = admin.site.each_context(request) | about | shown
    return render(request, f"admin/releases/{name}.html", context)


def _url_of(item: Release) -> str:
    return reverse(f"admin:{item._meta.app_label}_{item._meta.model_name}_change", args=[item.pk])
