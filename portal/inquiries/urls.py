from django.urls import path

from portal.inquiries import views
from portal.inquiries.cases import views as cases
from portal.inquiries.recall import views as recall
from portal.inquiries.replay import views as replay

app_name = "inquiries"
urlpatterns = [
    path("documents/", views.patients, name="patients"),
    path("documents/<uuid:patient_id>/", views.patient, name="patient"),
    path("sentences/<int:line_id>/", replay.sentence, name="sentence"),
    path("cases/", cases.cases, name="cases"),
    path("cases/<uuid:case_id>/", cases.case, name="case"),
    path("cases/<uuid:case_id>/seal/", cases.try_again, name="try_again"),
    path("cases/<uuid:case_id>/export/", cases.export, name="export"),
    path("recall/", recall.editions, name="editions"),
    path("recall/documents/", recall.documents, name="recall"),
    path("recall/export/", recall.export, name="recall_export"),
]
