from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class PharmacyConfig(AppConfig):
    name = "portal.pharmacy"
    verbose_name = _("Pharmacy")

    def ready(self) -> None:
        from agents.teams.reading.prescribing.reviews import STARTER
        from agents.tools import registry
        from governance import sources
        from portal.chart.signals import arriving
        from portal.pharmacy import shelf, tools
        from portal.pharmacy.intake import noticing

        sources.register([shelf.KIND], shelf.PrescriptionShelf())
        sources.register([STARTER], tools.StarterShelf())
        registry.register(tools.TOOL)
        arriving.connect(noticing.notice)
