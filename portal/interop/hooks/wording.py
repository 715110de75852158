"""What the compliance pages call the details of this app's audit events."""

from django.utils.translation import gettext_lazy as _

from portal.interop.hooks.models import Hook, Outcome

NAMES = {"hook": _("When"), "card": _("Card in the record system")}
VALUES = {"hook": dict(Hook.choices), "card": dict(Outcome.choices)}
