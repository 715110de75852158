from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class LibraryConfig(AppConfig):
    name = "knowledge.library"
    verbose_name = _("Library")

    def ready(self) -> None:
        from governance.privacy.registry import register_vocabulary
        from knowledge.terms.table import named_in

        register_vocabulary(lambda text: (span for _concept, span in named_in(text)))
