from django.urls import include, path

from portal.access import charts, emergency, roles

app_name = "access"
urlpatterns = [
    path(
        "patients/<uuid:patient_id>/access/",
        include(
            [
                path("", charts.chart, name="chart"),
                path("restrict/", charts.restrict, name="restrict"),
                path("lift/", charts.lift, name="lift"),
                path("<uuid:pass_id>/end/", charts.end, name="end"),
            ]
        ),
    ),
    path("access/emergency/", emergency.emergency, name="emergency"),
    path("access/restricted/", charts.restricted, name="restricted"),
    path("access/roles/", roles.requests, name="roles"),
    path("access/roles/<uuid:request_id>/", roles.decide, name="decide"),
]
