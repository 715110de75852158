from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ReleasesConfig(AppConfig):
    name = "portal.releases"
    verbose_name = _("Evaluation and release")
