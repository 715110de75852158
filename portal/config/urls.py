from django.contrib import admin
from django.contrib.auth import views as auth
from django.contrib.auth.decorators import login_not_required
from django.urls import include, path, reverse_lazy
from django.views.i18n import set_language

from portal.config import views
from portal.monitoring.views import MetricsView

urlpatterns = [
    path("", views.home, name="home"),
    path("login/", auth.LoginView.as_view(template_name="login.html"), name="login"),
    path("logout/", auth.LogoutView.as_view(), name="logout"),
    path(
        "password/",
        auth.PasswordChangeView.as_view(
            template_name="password.html", success_url=reverse_lazy("home")
        ),
        name="password",
    ),
    path("session/", views.session, name="session"),
    path("language/", login_not_required(set_language), name="set_language"),
    path("admin/trials/", include("portal.trials.urls")),
    path("admin/", admin.site.urls),
    path("compliance/", include("portal.compliance.urls")),
    path("rounds/", include("portal.rounds.urls")),
    path("library/", include("portal.library.urls")),
    path("", include("portal.access.urls")),
    path("", include("portal.chart.urls")),
    path("", include("portal.review.urls")),
    path("", include("portal.documents.urls")),
    path("api/v1/", include("portal.config.endpoints")),
    path("", include("portal.launcher.urls")),
    path("metrics", MetricsView.as_view(), name="metrics"),
]
