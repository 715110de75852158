import httpx
from django.contrib.postgres.fields import ArrayField
from django.core.validators import RegexValidator
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from agents.tools.supplied import Supplied
from governance.approval.models import Approvable
from governance.gateway import addresses


class ToolServer(Approvable):
    """Where tools may be called. The approved servers' hosts and ports are the allow-list."""

    class Protocol(models.TextChoices):
        MCP = "mcp", _("MCP (streamable HTTP)")
        HTTP = "http", _("HTTP, with JSON replies")
        PUBMED = "ncbi", _("PubMed search (E-utilities)")
        WEB = "web", _("Web search (SearXNG's JSON)")

    protocol = models.CharField(_("kind of server"), max_length=4, choices=Protocol)
    address = models.CharField(_("address"), max_length=300)
    key_name = models.CharField(_("API key"), max_length=40, blank=True)
    key_header = models.CharField(
        _("header for the key"),
        max_length=60,
        blank=True,
        validators=[RegexValidator(r"^[A-Za-z][A-Za-z0-9_-]*\Z")],
    )
    is_outside = models.BooleanField(_("outside the hospital"), default=False)
    purposes = ArrayField(  # As in a grant.
        models.SlugField(), blank=True, default=list, verbose_name=_("purposes")
    )
    classes = ArrayField(
        models.CharField(max_length=16, choices=Supplied),
        blank=True,
        default=list,
        verbose_name=_("data classes"),
    )
    gets_real_numbers = models.BooleanField(_("gets real numbers, not placeholders"), default=False)
    basis = models.TextField(_("basis"), blank=True)

    class Meta(Approvable.Meta):
        verbose_name = _("tool server")
        verbose_name_plural = _("tool servers")

    @property
    def origin(self) -> str:
        return f"{self.address} ({self})"

    @property
    def has_plug_ins(self) -> bool:
        """A search is a tool by itself."""
        return self.protocol in (self.Protocol.MCP, self.Protocol.HTTP)

    def serves(self, url: httpx.URL) -> bool:
        own = httpx.URL(self.address)
        return (own.scheme, own.raw_host, own.port) == (url.scheme, url.raw_host, url.port)

    def keys_used(self) -> dict[str, list[str]]:
        return {self.key_name: [self.address]} if self.key_name else {}

    def blockers(self) -> list[str]:
        is_plain = self.address.startswith("http:")
        if (is_plain or not self.is_outside) and not addresses.leads_inside(self.address):
            if self.is_outside:
                return [gettext("An address beyond the hospital's network needs https.")]
            return [gettext("This address is not on the hospital's own network.")]
        if self.is_outside and self.purposes and not self.basis:
            return [gettext("Give the basis on which patient identifiers may leave the hospital.")]
        if self.is_outside and self.purposes and not self.classes:
            return [gettext("Choose the data classes that may be sent for these purposes.")]
        return []

    def cautions(self) -> dict[str, str]:
        if not self.has_plug_ins:
            terms = gettext("Names of drugs and diseases from doctors' questions will go to %s.")
            return {"terms": terms % self.address}
        text = gettext("For these purposes, patient identifiers leave the hospital for %s.")
        is_identified = self.is_outside and self.purposes and self.gets_real_numbers
        return {"identifiers": text % self.address} if is_identified else {}
