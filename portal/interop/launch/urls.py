from django.urls import path

from portal.interop.launch import views

app_name = "launch"
urlpatterns = [
    path("link/", views.link, name="link"),
    path("smart/", views.smart, name="smart"),
    path("smart/back/", views.back, name="back"),
    path("<uuid:launch_id>/", views.chart, name="chart"),
]
