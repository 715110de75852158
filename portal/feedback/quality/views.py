from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods, require_safe

from governance.accounts.models import User
from governance.accounts.requests import SignedInRequest
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Invalid
from portal.feedback.models import Sample
from portal.feedback.opinions.queries import objections_to, ratings_of
from portal.feedback.quality import actions, queries
from portal.feedback.quality.corrections import Output
from portal.feedback.quality.forms import ScoreForm

PAGE_SIZE = 50
TABS = {
    "waiting": gettext_lazy("To score"),
    "examples": gettext_lazy("Examples to check"),
    "scored": gettext_lazy("Scored"),
}


@require_safe
def queue(request: SignedInRequest) -> HttpResponse:
    """It names no patient, and quotes nothing."""
    queues = queries.queues_of(request.user)
    tab = asked if (asked := request.GET.get("tab")) in TABS else "waiting"
    listed = queues[tab].prefetch_related("skill")
    context = {
        "tab": tab,
        "tabs": [(name, title, queues[name].count()) for name, title in TABS.items()],
        "page": Paginator(listed, PAGE_SIZE).get_page(request.GET.get("page")),
    }
    return render(request, "feedback/queue.html", context)


@require_http_methods(["GET", "POST"])
def sample(request: SignedInRequest, sample_id: UUID) -> HttpResponse:
    sample = opened(sample_id, request.user)
    run, output, last = sample.run, Output(sample), sample.scores.first()
    form = ScoreForm(request.POST if request.method == "POST" else None, output, last)
    if form.is_valid():
        try:
            made = actions.score(sample_id, form.marks(), by=request.user)
        except Invalid as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, _("Your score has been saved."))
            return redirect(request.path if made.corrections else "feedback:queue")
    context = {
        **about(sample),
        "candidate": output.candidate,
        "facts": output.facts,
        "form": form,
        "last": last,
        "objections": objections_to(run, sample.skill),
        "ratings": ratings_of(run, sample.skill).select_related("by"),
        "examples": sample.examples.defer("content").select_related("author", "checker"),
    }
    return render(request, "feedback/sample.html", context, status=400 if form.errors else 200)


def opened(sample_id: UUID, by: User) -> Sample:
    sample = queries.sample_for(sample_id, by=by)
    audit.record(Act.RUN_READ, sample.run, by=by, patient_id=sample.run.grant.patient_id)
    return sample


def about(sample: Sample) -> dict[str, object]:
    run = sample.run
    return {"sample": sample, "run": run, "patient": run.grant.patient}
