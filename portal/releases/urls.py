from django.contrib import admin
from django.urls import path

from portal.releases import views

staff = admin.site.admin_view

app_name = "releases"
urlpatterns = [
    path("of/<uuid:item_id>/", staff(views.start), name="start"),
    path("<uuid:evaluation_id>/", staff(views.evaluation), name="evaluation"),
    path("<uuid:evaluation_id>/stop/", staff(views.stop), name="stop"),
    path("<uuid:evaluation_id>/cases/<uuid:case_id>/", staff(views.case), name="case"),
]
