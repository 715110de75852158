from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class FhirConfig(AppConfig):
    name = "portal.interop.fhir"
    label = "interop_fhir"
    verbose_name = _("FHIR servers")
