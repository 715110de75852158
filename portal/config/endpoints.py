"""The HTTP API, under /api/v1/."""

from csp.constants import UNSAFE_INLINE
from csp.decorators import csp_update
from django.urls import path, re_path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from portal.chart import api as chart
from portal.config.api import Nowhere
from portal.documents import api as documents
from portal.library import api as library
from portal.review import api as review

# Swagger UI styles itself inline. Its page holds no patient data.
swagger = csp_update({"style-src": ["'self'", UNSAFE_INLINE]})(
    SpectacularSwaggerSplitView.as_view(url_name="api:schema")
)

app_name = "api"
urlpatterns = [
    path("patients/", chart.Patients.as_view()),
    path("assistants/", review.Assistants.as_view()),
    path("runs/", review.Runs.as_view()),
    path("runs/<uuid:id>/", review.OneRun.as_view()),
    path("runs/<uuid:id>/cancel/", review.Cancel.as_view()),
    path("runs/<uuid:id>/attempts/", review.Attempts.as_view()),
    path("runs/<uuid:id>/adoptions/", documents.Adoptions.as_view()),
    path("sources/<slug:kind>/<uuid:id>/<int:version>/", review.OneSource.as_view()),
    path("claim-checks/", review.ClaimChecks.as_view()),
    path("knowledge/search/", library.Search.as_view()),
    path("knowledge/passages/<uuid:id>/", library.OnePassage.as_view()),
    path("documents/<uuid:id>/", documents.OneDocument.as_view()),
    path("documents/<uuid:id>/versions/", documents.Versions.as_view()),
    path("documents/<uuid:id>/signatures/", documents.Signatures.as_view()),
    path("countersignatures/", documents.Countersignatures.as_view()),
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", swagger, name="docs"),
    re_path(r"^(?:.*/)?$", Nowhere.as_view()),
]
