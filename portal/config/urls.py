from django.contrib import admin
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LogoutView
from django.urls import include, path
from django.views.i18n import set_language

from portal.competency import views as competency
from portal.config import views
from portal.home import views as home
from portal.monitoring.views import MetricsView
from portal.signin.api import scoped
from portal.signin.models import Scope
from portal.signin.views import account, entering

handler500 = views.fault
urlpatterns = [
    path("", home.home, name="home"),
    path("assistants/", home.centre, name="centre"),
    path("assistants/<slug:slug>/", home.assistant, name="assistant"),
    path("login/", entering.sign_in, name="login"),
    path("login/code/", entering.code, name="code"),
    path("login/provider/", entering.to_provider, name="to_provider"),
    path("login/provider/back/", entering.from_provider, name="from_provider"),
    path("launch/", include("portal.interop.launch.urls")),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("password/", account.password, name="password"),
    path("session/", entering.session, name="session"),
    path("account/", include("portal.signin.urls")),
    # In place of the admin's own, which know nothing of lockout or a second factor.
    path("admin/login/", entering.sign_in),
    path("admin/password_change/", account.password),
    path("language/", login_not_required(set_language), name="set_language"),
    path("admin/releases/", include("portal.releases.urls")),
    path("admin/trials/", include("portal.trials.urls")),
    path("admin/", admin.site.urls),
    path("compliance/", include("portal.compliance.urls")),
    path("compliance/", include("portal.inquiries.urls")),
    path("rounds/", include("portal.rounds.urls")),
    path("records/", include("portal.records.urls")),
    path("library/", include("portal.library.urls")),
    path("", include("portal.access.urls")),
    path("", include("portal.chart.urls")),
    path("", include("portal.review.urls")),
    path("", include("portal.diagnosis.urls")),
    path("", include("portal.documents.urls")),
    path("", include("portal.interop.outbox.urls")),
    path("", include("portal.feedback.urls")),
    path("", include("portal.worklist.urls")),
    path("", include("portal.pharmacy.urls")),
    path("", include("portal.interop.hooks.urls")),
    path("competency/", competency.records, name="competency"),
    path("", include("portal.plans.urls")),
    path("", include("portal.voice.urls")),
    path("", include("portal.board.urls")),
    path("", include("portal.consult.urls")),
    path("", include("portal.scores.urls")),
    path("api/v1/", include("portal.config.endpoints")),
    path("", include("portal.launcher.urls")),
    path("metrics", scoped(MetricsView, Scope.METRICS), name="metrics"),
]
