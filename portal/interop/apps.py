from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class InteropConfig(AppConfig):
    name = "portal.interop"
    verbose_name = _("Hospital systems")
