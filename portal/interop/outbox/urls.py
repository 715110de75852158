from django.urls import path

from portal.interop.outbox import views

DOCUMENT = "patients/<uuid:patient_id>/documents/<uuid:document_id>"

app_name = "outbox"
urlpatterns = [
    path(f"{DOCUMENT}/deliveries/", views.deliveries, name="deliveries"),
    path(f"{DOCUMENT}/<int:number>/send/", views.send, name="send"),
]
