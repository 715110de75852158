from django.urls import include, path

from portal.review import views

app_name = "review"
urlpatterns = [
    path(
        "patients/<uuid:patient_id>/",
        include(
            [
                path("runs/", views.start, name="start"),
                path("runs/<uuid:run_id>/", views.review, name="run"),
                path("runs/<uuid:run_id>/cancel/", views.cancel, name="cancel"),
                path("runs/<uuid:run_id>/attempts/", views.try_again, name="try_again"),
                path("runs/<uuid:run_id>/draft/", views.draft, name="draft"),
                path("runs/<uuid:run_id>/events/", views.events, name="events"),
                path("sentences/<uuid:sentence_id>/", views.evidence, name="evidence"),
            ]
        ),
    ),
    path("sources/<slug:kind>/<path:id>/<int:version>/", views.source, name="source"),
]
