from typing import TYPE_CHECKING

from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.core.validators import RegexValidator
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from governance.accounts.models import Organisation
from governance.gateway.addresses import leads_inside
from portal.interop.fhir.endpoints import Endpoint
from portal.interop.fhir.kinds import TYPES, every_type
from portal.interop.models import PolledFeed

if TYPE_CHECKING:
    from portal.interop.polling import Turn


class Method(models.TextChoices):
    SEARCH = "search", _("Search for what has changed")
    BOTH = "both", _("One bulk export, then search for what has changed")
    EXPORT = "export", _("Bulk export of what has changed")


class FhirSource(Endpoint, PolledFeed):
    """A FHIR R4 server that the charts follow."""

    method = models.CharField(
        _("how to read it"), max_length=10, choices=Method, default=Method.SEARCH
    )
    types = ArrayField(
        models.CharField(max_length=40), default=every_type, verbose_name=_("resources to read")
    )
    since = models.DateField(
        _("changed since"),
        null=True,
        blank=True,
        help_text=_("If empty, everything is read. Conditions and allergies always are."),
    )
    staff_system = models.CharField(
        _("system of staff numbers"),
        max_length=200,
        blank=True,
        help_text=_("Practitioners with such an identifier get an account. If empty, none does."),
    )
    group = models.CharField(
        _("group to export"),
        max_length=64,
        blank=True,
        validators=[RegexValidator(r"\A[A-Za-z0-9][A-Za-z0-9.-]*\Z")],
        help_text=_("The id of a Group, where the server exports only by group."),
    )
    files_address = models.CharField(
        _("address of exported files"),
        max_length=200,
        blank=True,
        help_text=_("Only where another machine serves them."),
    )

    class Meta(PolledFeed.Meta):
        verbose_name = _("FHIR source")
        verbose_name_plural = _("FHIR sources")

    @property
    def source(self) -> str:
        return f"{self.address} {self.group} {self.since} {self.issuer} {self.staff_system}"

    @property
    def addresses(self) -> list[str]:
        return [*super().addresses, self.files_address]

    def blockers(self) -> list[str]:
        faults = {
            gettext("A FHIR server sees patient data, so it must be inside the hospital."): (
                self.files_address and leads_inside(self.files_address) is False
            ),
            gettext("A search cannot keep to a group. Choose bulk export alone."): (
                self.group and self.method != Method.EXPORT
            ),
            gettext("An export cannot begin at a date. Choose search, or leave the date out."): (
                self.since and self.method != Method.SEARCH
            ),
        }
        own = [fault for fault, holds in faults.items() if holds]
        return list(dict.fromkeys([*self.endpoint_blockers(), *own]))

    def cautions(self) -> dict[str, str]:
        if not self.since and set(self.types) >= set(TYPES):
            return {}
        return {"partial": gettext("This source leaves out part of each patient's record.")}

    def poll(self, turn: "Turn") -> None:
        from portal.interop.fhir.reading.turns import follow

        follow(self, turn)

    def replay(self, body: str) -> None:
        from portal.interop.fhir.taking.intake import replay

        replay(self, body)


class Companion(models.Model):
    """The last copy of a resource that others are read with, such as a Medication or a ward."""

    organisation = models.ForeignKey(Organisation, models.PROTECT, related_name="+", db_index=False)
    base = models.TextField()
    key = models.TextField()  # As in "Medication/7".
    names = ArrayField(models.TextField())  # All that it is called, and what it is about.
    body = models.TextField()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["key", "organisation", "base"], name="one_companion")
        ]
        indexes = [GinIndex(fields=["names"], fastupdate=False, name="companions_by_name")]

    def __str__(self) -> str:
        return self.key
