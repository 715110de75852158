from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ReleasesConfig(AppConfig):
    name = "portal.releases"
    verbose_name = _("Evaluation and release")

    def ready(self) -> None:
        from governance.approval import gate
        from portal.releases.queries import KINDS
        from portal.releases.standing import objection_to

        for kind in KINDS:
            gate.register(kind, objection_to)
