from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class HooksConfig(AppConfig):
    name = "portal.interop.hooks"
    label = "interop_hooks"
    verbose_name = _("Hospital systems")
