"""The HTTP API, under /api/v1/. A call that is not `scoped` takes only a token of all scopes."""

from csp.constants import UNSAFE_INLINE
from csp.decorators import csp_update
from django.urls import path, re_path
from drf_spectacular.views import SpectacularSwaggerSplitView

from portal.board import api as board
from portal.chart import api as chart
from portal.config.api import Nowhere
from portal.config.schema import Schema
from portal.consult.api import conversations, turns
from portal.diagnosis import api as diagnosis
from portal.documents import api as documents
from portal.feedback.opinions import api as opinions
from portal.interop.outbox import api as outbox
from portal.library import api as library
from portal.pharmacy.api import views as pharmacy
from portal.plans import api as plans
from portal.review import api as review
from portal.scores import api as scores
from portal.signin.api import scoped
from portal.signin.models import Scope
from portal.triage import api as triage
from portal.voice import api as voice
from portal.worklist import api as worklist

# Swagger UI styles itself inline. Its page holds no patient data.
swagger = csp_update({"style-src": ["'self'", UNSAFE_INLINE]})(
    SpectacularSwaggerSplitView.as_view(url_name="api:schema")
)

app_name = "api"
urlpatterns = [
    path("patients/", scoped(chart.Patients, Scope.READ)),
    path("board/", scoped(board.WardBoard, Scope.READ)),
    path("assistants/", scoped(review.Assistants, Scope.DRAFT, Scope.READ)),
    path("runs/", scoped(review.Runs, Scope.DRAFT)),
    path("runs/<uuid:id>/", scoped(review.OneRun, Scope.READ, Scope.DRAFT)),
    path("runs/<uuid:id>/answer/", scoped(review.Answer, Scope.DRAFT)),
    path("runs/<uuid:id>/report/", scoped(diagnosis.OneReport, Scope.READ)),
    path("runs/<uuid:id>/cancel/", scoped(review.Cancel, Scope.DRAFT)),
    path("runs/<uuid:id>/attempts/", scoped(review.Attempts, Scope.DRAFT)),
    path("runs/<uuid:id>/adoptions/", scoped(documents.Adoptions, Scope.WRITE)),
    path("runs/<uuid:id>/ratings/", scoped(opinions.Ratings, Scope.WRITE)),
    path("runs/<uuid:id>/vetoes/", scoped(opinions.Vetoes, Scope.WRITE)),
    path("runs/<uuid:id>/disagreements/", scoped(opinions.Disagreements, Scope.WRITE)),
    path("runs/<uuid:id>/objections/<uuid:objection>/", scoped(opinions.OneObjection, Scope.WRITE)),
    path("sources/<slug:kind>/<path:id>/<int:version>/", scoped(review.OneSource, Scope.READ)),
    path("claim-checks/", scoped(review.ClaimChecks, Scope.CHECK)),
    path("red-flags/", scoped(triage.RedFlags, Scope.CHECK)),
    path("knowledge/search/", scoped(library.Search, Scope.LIBRARY)),
    path("knowledge/passages/<uuid:id>/", scoped(library.OnePassage, Scope.LIBRARY)),
    path("documents/<uuid:id>/", scoped(documents.OneDocument, Scope.READ)),
    path("documents/<uuid:id>/versions/", scoped(documents.Versions, Scope.WRITE)),
    path(
        "documents/<uuid:id>/versions/<int:number>/<slug:form>/",
        scoped(documents.Files, Scope.READ),
    ),
    path("documents/<uuid:id>/signatures/", scoped(documents.Signatures, Scope.SIGN)),
    path("documents/<uuid:id>/signing-requests/", scoped(outbox.SigningRequests, Scope.SIGN)),
    path("documents/<uuid:id>/deliveries/", scoped(outbox.Deliveries, Scope.READ, Scope.SIGN)),
    path("audit-events/", scoped(outbox.AuditEvents, Scope.AUDIT)),
    path("countersignatures/", scoped(documents.Countersignatures, Scope.READ, Scope.SIGN)),
    path("items/", scoped(worklist.Items, Scope.READ)),
    path("items/<uuid:id>/", scoped(worklist.OneItem, Scope.READ)),
    path("items/<uuid:id>/steps/", scoped(worklist.Steps, Scope.WRITE)),
    path("runs/<uuid:id>/findings/", scoped(worklist.Findings, Scope.READ)),
    path("runs/<uuid:id>/reminders/", scoped(worklist.Reminders, Scope.WRITE)),
    path("patients/<uuid:id>/acknowledgements/", scoped(worklist.Acknowledgements, Scope.SIGN)),
    path("plans/", scoped(plans.Plans, Scope.WRITE)),
    path("plans/<uuid:id>/", scoped(plans.OnePlan, Scope.READ)),
    path("plans/<uuid:id>/deeds/", scoped(plans.Deeds, Scope.SIGN)),
    path("prescription-reviews/", scoped(pharmacy.Reviews, Scope.DRAFT)),
    path("prescription-reviews/<uuid:id>/", scoped(pharmacy.OneReview, Scope.READ, Scope.DRAFT)),
    path("prescription-reviews/<uuid:id>/steps/", scoped(pharmacy.ReviewSteps, Scope.SIGN)),
    path("calculators/", scoped(scores.Calculators, Scope.CHECK, Scope.READ)),
    path("calculators/<slug:slug>/", scoped(scores.TypedScore, Scope.CHECK)),
    path("patients/<uuid:id>/scores/", scoped(scores.Scores, Scope.READ)),
    path("patients/<uuid:id>/scores/<slug:slug>/", scoped(scores.OneScore, Scope.READ)),
    path("patients/<uuid:id>/scores/<slug:slug>/values/", scoped(scores.Values, Scope.WRITE)),
    path(
        "patients/<uuid:id>/scores/<slug:slug>/values/<uuid:fact_id>/<int:version>/",
        scoped(scores.OneValue, Scope.WRITE),
    ),
    path("transcripts/", scoped(voice.Transcripts, Scope.DRAFT)),
    path("speech/", scoped(voice.Speech, Scope.DRAFT)),
    path("turns/", scoped(turns.Turns, Scope.DRAFT)),
    path("turns/<uuid:id>/", scoped(turns.OneTurn, Scope.READ, Scope.DRAFT)),
    path("turns/<uuid:id>/events/", scoped(turns.Events, Scope.READ, Scope.DRAFT)),
    path("turns/<uuid:id>/stop/", scoped(turns.Stop, Scope.DRAFT)),
    path("turns/<uuid:id>/attempts/", scoped(turns.Attempts, Scope.DRAFT)),
    path("turns/<uuid:id>/answers/", scoped(turns.Supplied, Scope.DRAFT)),
    path("turns/<uuid:id>/ratings/", scoped(turns.Ratings, Scope.WRITE)),
    path("conversations/", scoped(conversations.Conversations, Scope.READ, Scope.DRAFT)),
    path("conversations/<uuid:id>/", scoped(conversations.OneConversation, Scope.DRAFT)),
    path("memories/", scoped(conversations.Memories, Scope.DRAFT)),
    path("memories/<uuid:id>/", scoped(conversations.OneMemory, Scope.DRAFT)),
    path("schema/", Schema.as_view(), name="schema"),
    path("docs/", swagger, name="docs"),
    re_path(r"^(?:.*/)?$", Nowhere.as_view()),
]
