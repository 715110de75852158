from django.core.validators import MinValueValidator
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from governance import secrets
from governance.approval.models import Approvable
from governance.gateway.addresses import leads_inside
from portal.plans.models import Attempt

SOME = [MinValueValidator(1)]


class Printer(Approvable):
    """One that speaks OctoPrint's protocol. A new version lapses what was checked against it."""

    title = models.CharField(_("name"), max_length=100)
    address = models.CharField(_("address"), max_length=200)
    key = models.CharField(_("API key"), max_length=40)  # Its name. See `governance.secrets`.
    width = models.PositiveIntegerField(_("width, mm"), validators=SOME)
    depth = models.PositiveIntegerField(_("depth, mm"), validators=SOME)
    height = models.PositiveIntegerField(_("height, mm"), validators=SOME)

    class Meta(Approvable.Meta):
        verbose_name = _("printer")
        verbose_name_plural = _("printers")

    def keys_used(self) -> dict[str, list[str]]:
        return {self.key: [self.address]}

    def blockers(self) -> list[str]:
        faults = {
            gettext(
                "A model is patient data, so its printer must be inside the hospital."
            ): leads_inside(self.address) is False,
            gettext("The server has no API key of this name."): secrets.read(self.key) is None,
        }
        return [fault for fault, holds in faults.items() if holds]


class Job(models.Model):
    """Written before the file leaves. An attempt has at most one, so nothing is sent twice."""

    attempt = models.OneToOneField(Attempt, models.PROTECT, primary_key=True, related_name="job")
    asked_at = models.DateTimeField(auto_now_add=True)  # When its printer was last spoken to.

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.pk)
