from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ViewsConfig(AppConfig):
    name = "portal.interop.views"
    label = "interop_views"
    verbose_name = _("Database views")
