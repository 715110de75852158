"""Where a FHIR server is, and how we prove who we are. Sources and destinations share it."""

from typing import ClassVar

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from governance import secrets
from governance.gateway.addresses import leads_inside


class Authentication(models.TextChoices):
    NONE = "none", _("None")
    BEARER = "bearer", _("Bearer token")
    BASIC = "basic", _("User name and password")
    OAUTH = "oauth", _("OAuth 2 client credentials")
    SMART = "smart", _("SMART Backend Services")


class Endpoint(models.Model):
    """List it before `Link` among a model's bases, and give the model `Link`'s `Meta`."""

    address = models.CharField(
        _("address"), max_length=200, help_text=_("The base, such as https://ehr.example/fhir.")
    )
    authentication = models.CharField(
        _("authentication"), max_length=10, choices=Authentication, default=Authentication.NONE
    )
    client = models.CharField(_("user name or client id"), max_length=200, blank=True)
    key = models.CharField(  # Its name. See `governance.secrets`.
        _("secret"),
        max_length=40,
        blank=True,
        help_text=_("The token, password, client secret or private key, among the server's keys."),
    )
    token_address = models.CharField(
        _("token address"),
        max_length=200,
        blank=True,
        help_text=_("For OAuth and SMART. If it is empty, the FHIR server is asked for it."),
    )
    scope = models.CharField(
        _("OAuth scope"),
        max_length=1000,
        blank=True,
        help_text=_("If it is empty, SMART asks for what this link needs, and OAuth for none."),
    )
    usual_scope: ClassVar[str] = "system/*.read"

    class Meta:
        abstract = True

    @property
    def addresses(self) -> list[str]:
        """Those that get its secret, or a token for it. Some may be empty."""
        has_tokens = self.authentication in (Authentication.OAUTH, Authentication.SMART)
        return [self.address, self.token_address] if has_tokens else [self.address]

    def keys_used(self) -> dict[str, list[str]]:
        is_sent = self.authentication != Authentication.NONE
        return {self.key: self.addresses if is_sent else []} if self.key else {}

    def endpoint_blockers(self) -> list[str]:
        """For `blockers`."""
        addresses = filter(None, (self.address, self.token_address))
        is_named = self.authentication not in (Authentication.NONE, Authentication.BEARER)
        faults = {
            gettext("A FHIR server sees patient data, so it must be inside the hospital."): any(
                leads_inside(address) is False for address in addresses
            ),
            gettext("Enter the user name or client id."): is_named and not self.client,
            gettext("The server has no API key of this name."): (
                self.authentication != Authentication.NONE and secrets.read(self.key) is None
            ),
            gettext("SMART needs a private RSA or P-384 key, as a JWK or as DER in base64."): (
                self.authentication == Authentication.SMART and not self.public_keys()
            ),
        }
        return [fault for fault, holds in faults.items() if holds]

    def public_keys(self) -> str:
        """The key set to register with the FHIR server. Empty unless it is SMART, with a key."""
        if self.authentication != Authentication.SMART:
            return ""
        from portal.interop.fhir.signing import public_keys

        return public_keys(secrets.read(self.key) or "")
