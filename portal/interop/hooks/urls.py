from django.urls import path

from portal.interop.hooks import api, views
from portal.interop.hooks.models import Hook

app_name = "hooks"
urlpatterns = [
    path("cds-services", api.services, name="discovery"),
    *(path(f"cds-services/{hook}", api.cards, {"hook": hook}, name=hook.value) for hook in Hook),
    *(
        path(f"cds-services/{hook}/feedback", api.outcomes, {"hook": hook}, name=f"{hook}-feedback")
        for hook in Hook
    ),
    path("pharmacy/cards/", views.cards, name="cards"),
]
