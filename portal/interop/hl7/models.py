import re
import unicodedata
from functools import cached_property
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from django.contrib.postgres.fields import ArrayField
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models.functions import Now
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from governance.accounts.models import Organisation
from governance.subjects.models import Encounter
from portal.interop.hl7.reading.updates import Numbering
from portal.interop.models import Feed

WIDEST = {4: 16, 6: 48}  # The shortest prefix of a network of senders, by IP version.


def listed(text: str) -> list[str]:
    items = re.split(r"[,;、\r\n]", unicodedata.normalize("NFKC", text))
    return [each.strip() for each in items if each.strip()]


def networks_in(text: str) -> list[IPv4Network | IPv6Network]:
    networks = []
    for each in (word for item in listed(text) for word in item.split()):
        try:
            networks.append(network := ip_network(each, strict=False))
        except ValueError:
            message = gettext("“%(text)s” is not an IP address or a network such as 10.1.2.0/24.")
            raise ValidationError(message % {"text": each[:50]}) from None
        if network.prefixlen < WIDEST[network.version]:
            message = gettext("%(text)s is too wide: any machine in it could write to the charts.")
            raise ValidationError(message % {"text": network})
    return networks


def check_addresses(text: str) -> None:
    networks_in(text)


class Sender(Feed):
    """A system that sends HL7 v2 to a port of ours. MLLP has no password, so addresses decide."""

    class Encoding(models.TextChoices):
        UTF_8 = "utf-8", "UTF-8"
        GBK = "gb18030", "GBK"
        BIG5 = "big5hkscs", "Big5"
        LATIN = "cp1252", "Latin-1"

    port = models.PositiveIntegerField(
        _("port"), default=2575, validators=[MinValueValidator(1024), MaxValueValidator(65535)]
    )
    addresses = models.TextField(
        _("addresses that may send"),
        validators=[check_addresses],
        help_text=_("One on each line: an IP address, or a network such as 10.1.2.0/24."),
    )
    uses_tls = models.BooleanField(
        _("require TLS"), default=False, help_text=_("The server must be given a certificate.")
    )
    authorities = models.CharField(
        _("assigning authorities"),
        max_length=200,
        blank=True,
        help_text=_(
            "What PID-3.4 says of this hospital's record numbers, such as HIS. Numbers from any"
            " other authority are then not taken for them."
        ),
    )
    encoding = models.CharField(
        _("encoding"),
        max_length=20,
        choices=Encoding,
        blank=True,
        help_text=_("If none is chosen, UTF-8 and GBK are told apart in each message."),
    )
    takes_tests = models.BooleanField(
        _("chart test messages"),
        default=False,
        help_text=_("Those that MSH-11 marks as training or debugging. Never beside real charts."),
    )

    class Meta(Feed.Meta):
        verbose_name = _("HL7 v2 sender")
        verbose_name_plural = _("HL7 v2 senders")

    @cached_property
    def numbering(self) -> Numbering:
        return Numbering(
            self.issuer, frozenset(each.casefold() for each in listed(self.authorities))
        )

    def allows(self, host: str) -> bool:
        address = ip_address(host.partition("%")[0])
        if isinstance(address, IPv6Address):
            address = address.ipv4_mapped or address
        return any(address in network for network in networks_in(self.addresses))

    @property
    def is_local(self) -> bool:
        return all(network.is_loopback for network in networks_in(self.addresses))

    def blockers(self) -> list[str]:
        others = Sender.in_force().exclude(organisation=self.organisation_id, slug=self.slug)
        is_taken = others.filter(port=self.port).exists()
        return [gettext("Another link in force has this port.")] * is_taken

    def replay(self, body: str) -> None:
        from portal.interop.hl7.receiving import take_in

        take_in(self, body)

    def gist_of(self, body: str) -> str:
        """All but its time, which a resend may renew."""
        from portal.interop.hl7.message import header_of

        return body.replace(header_of(body)[7].raw, "", 1)


class Receipt(models.Model):
    """A message that was charted, by hashes alone."""

    organisation = models.ForeignKey(Organisation, models.PROTECT, related_name="+", db_index=False)
    control = models.UUIDField()  # Of the organisation, the link, the sender and MSH-10.
    content = models.UUIDField()  # Of all but MSH-7.
    whole = models.UUIDField(db_index=True)
    received_at = models.DateTimeField(db_default=Now(), db_index=True)

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["control", "id"], name="receipts_by_control")]

    def __str__(self) -> str:
        return str(self.whole)


class Whereabouts(models.Model):
    """What PV1 last said of a stay's care, for the fields that a later message leaves empty."""

    stay = models.OneToOneField(Encounter, models.PROTECT, primary_key=True, related_name="+")
    department = models.TextField(blank=True)
    ward = models.TextField(blank=True)
    attending = ArrayField(models.TextField(), default=list)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.pk)


class StaffRecord(models.Model):
    """The last word on a member of staff, who may have no account."""

    organisation = models.ForeignKey(Organisation, models.PROTECT, related_name="+", db_index=False)
    number = models.TextField()
    is_active = models.BooleanField(default=True)
    changed_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["organisation", "number"], name="one_staff_record")
        ]

    def __str__(self) -> str:
        return self.number
