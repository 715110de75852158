from urllib.parse import urlsplit
from uuid import uuid4

from django.core.exceptions import ImproperlyConfigured
from django.core.validators import RegexValidator
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from governance import secrets
from governance.accounts.models import User
from governance.approval.models import Approvable, State
from governance.gateway.addresses import leads_inside
from portal.interop.models import Link
from portal.signin.outside.identities import is_loopback

# Not among the API keys, which information staff may choose for any link or model.
KEY_PREFIX = "COUNTERSIGN_LAUNCH_KEY_"
SHORTEST_KEY = 32


class FhirNames(models.Model):
    """How a record system that speaks FHIR names patients and staff."""

    address = models.CharField(
        _("address"), max_length=200, help_text=_("The base, such as https://ehr.example/fhir.")
    )
    issuer = models.CharField(
        _("system of record numbers"),
        max_length=200,
        blank=True,
        help_text=_("If it is empty, a patient is known only by their id on this FHIR server."),
    )
    staff_issuer = models.CharField(
        _("system of staff numbers"),
        max_length=200,
        blank=True,
        help_text=_("If it is empty, a Practitioner's id is taken to be their user name here."),
    )

    class Meta:
        abstract = True


class Door(Link):
    """A record system that may open charts in a browser."""

    signs_in = models.BooleanField(
        _("signs people in"),
        default=False,
        help_text=_("In place of their password. If not, the person named signs in as usual."),
    )

    class Meta(Link.Meta):
        abstract = True

    def cautions(self) -> dict[str, str]:
        caution = gettext(
            "Whoever controls this record system, or holds its key, can sign in as any doctor, "
            "nurse or pharmacist who has no second factor."
        )
        return {"signs_in": caution} if self.signs_in else {}


class SmartLaunch(Door, FhirNames):  # noqa: DJ008
    client = models.CharField(_("client id"), max_length=200)
    key = models.CharField(  # Its name. See `governance.secrets`.
        _("client secret"), max_length=40, blank=True, help_text=_("None for a public client.")
    )

    class Meta(Door.Meta):
        verbose_name = _("SMART launch")
        verbose_name_plural = _("SMART launches")

    def keys_used(self) -> dict[str, list[str]]:
        return {self.key: [self.address]} if self.key else {}

    def blockers(self) -> list[str]:
        faults = {
            gettext("A FHIR server sees patient data, so it must be inside the hospital."): (
                leads_inside(self.address) is False
            ),
            gettext("Use HTTPS: this server says who a person is."): not is_secure(self.address),
            gettext("The server has no API key of this name."): (
                self.key and secrets.read(self.key) is None
            ),
            gettext("Another link in force has this address."): is_taken(self, "address"),
        }
        return [fault for fault, holds in faults.items() if holds]


class SignedLink(Door):
    class Digest(models.TextChoices):
        SHA256 = "sha256", "HMAC-SHA256"
        SM3 = "sm3", "HMAC-SM3"

    issuer = models.CharField(
        _("system of record numbers"),
        max_length=200,
        help_text=_("The same as in the link that brings this system's patients."),
    )
    key = models.CharField(
        _("name of the key"),
        max_length=40,
        validators=[RegexValidator(r"\A[A-Za-z0-9]+\Z", _("Use only letters and digits."))],
        help_text=_("With HIS here, the server reads the key from COUNTERSIGN_LAUNCH_KEY_HIS."),
    )
    digest = models.CharField(_("algorithm"), max_length=10, choices=Digest, default=Digest.SHA256)

    class Meta(Door.Meta):
        verbose_name = _("signed link")
        verbose_name_plural = _("signed links")

    @property
    def variable(self) -> str:
        return KEY_PREFIX + self.key.upper()

    def secret(self) -> bytes | None:
        try:
            secret = secrets.given(self.variable).strip()
        except ImproperlyConfigured:
            return None
        return secret.encode() if len(secret) >= SHORTEST_KEY else None

    def blockers(self) -> list[str]:
        lack = gettext("Set %(variable)s on the server to a key of at least %(length)d characters.")
        named = {"variable": self.variable, "length": SHORTEST_KEY}
        if (secret := self.secret()) is None:
            return [lack % named]
        others = self.in_force().filter(slug=self.slug).exclude(organisation=self.organisation_id)
        if any(each.secret() == secret for each in others):
            return [gettext("Another hospital here has a link of this short name and this key.")]
        return []


class Launch(models.Model):
    """Who asked for which chart. Two tabs are two launches, so the session holds no patient."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    person = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    # What the record system calls them, since they may reach us a moment after the launch does.
    patient = models.JSONField()
    stay = models.JSONField()
    ends_at = models.DateTimeField(db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.id)


class Spent(models.Model):
    """A token or a link that has been used. It is here, since Redis may be wiped at any time."""

    digest = models.UUIDField(primary_key=True)
    ends_at = models.DateTimeField(db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.digest)


def is_secure(address: str) -> bool:
    parts = urlsplit(address)
    return parts.scheme == "https" or (parts.scheme == "http" and is_loopback(parts.hostname))


def is_taken(link: Approvable, *fields: str) -> bool:
    """Whether a request could mean either this link or another, of any hospital here."""
    alike = type(link)._default_manager.filter(
        state=State.APPROVED, **{name: getattr(link, name) for name in fields}
    )
    return alike.exclude(organisation=link.organisation_id, slug=link.slug).exists()
