from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class SigninConfig(AppConfig):
    name = "portal.signin"
    verbose_name = _("Signing in")

    def ready(self) -> None:
        for module in ("checks", "sessions", "tokens"):  # They register checks and receivers.
            import_module(f"{self.name}.{module}")
