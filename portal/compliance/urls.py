from django.urls import path

from portal.compliance import views
from portal.compliance.pages import overview, queues, trail

app_name = "compliance"
urlpatterns = [
    path("", trail.events, name="events"),
    path("runs/<uuid:run_id>/", views.run, name="run"),
    path("overview/", overview.overview, name="overview"),
    path("overview/verify/", overview.verify, name="verify"),
    path("who-saw/", trail.who_saw, name="who_saw"),
    path("changes/", trail.changes, name="changes"),
    path("queues/<slug:slug>/", queues.listing, name="queue"),
    path("queues/<slug:slug>/<str:key>/", queues.item, name="item"),
]
