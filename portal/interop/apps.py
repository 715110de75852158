from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class InteropConfig(AppConfig):
    name = "portal.interop"
    verbose_name = _("Hospital systems")

    def ready(self) -> None:
        from portal.chart.signals import arriving, merging
        from portal.interop.feeding import refuse_mended_merge
        from portal.interop.roster import ending

        merging.connect(refuse_mended_merge)
        merging.connect(ending.keep_what_was_given)
        arriving.connect(ending.follow_stays)
