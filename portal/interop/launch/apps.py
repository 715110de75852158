from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class LaunchConfig(AppConfig):
    name = "portal.interop.launch"
    label = "interop_launch"
    verbose_name = _("Hospital systems")
