"""OpenID Connect: the code flow, with PKCE. Authlib checks the state and the ID token."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from authlib.common.errors import AuthlibBaseError
from authlib.integrations.django_client import OAuth
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from jmespath import search
from joserfc.errors import JoseError

from governance import secrets
from portal.signin.lockout import Failure
from portal.signin.models import Way
from portal.signin.outside.identities import Vouched

logger = logging.getLogger(__name__)

SECONDS = 5
FAULTS = (AuthlibBaseError, JoseError, ImproperlyConfigured, OSError)  # requests' are OSErrors.
MALFORMED = (KeyError, ValueError, RuntimeError)  # What comes of a reply that lacks a part.


def send_there(request: HttpRequest, back: str) -> HttpResponse:
    asked = {"prompt": prompt} if (prompt := settings.OIDC["PROMPT"]) else {}
    with _as_failure():
        response: HttpResponse = _client().authorize_redirect(request, back, **asked)
    return response


def vouch(request: HttpRequest) -> Vouched:
    """For the browser that the provider has sent back."""
    options = settings.OIDC
    with _as_failure():
        token = (client := _client()).authorize_access_token(request)
        if "id_token" not in token:  # Then nothing in the reply has been checked.
            raise KeyError
        claims = dict(token["userinfo"])
        wanted = (options["NAME_CLAIM"], options["GROUPS_CLAIM"], "name")
        lacks_some = any(search(each, claims) is None for each in wanted)
        if lacks_some and client.server_metadata.get("userinfo_endpoint"):
            claims = dict(client.userinfo(token=token)) | claims
    username, groups, name = (search(each, claims) or "" for each in wanted)
    listed = [str(each) for each in (groups if isinstance(groups, list) else [groups])]
    return Vouched(Way.OIDC, f"{claims['iss']} {claims['sub']}", str(username), str(name), listed)


def _client() -> Any:
    """Made anew each time, so the provider's keys and our secret can change without a restart."""
    options = settings.OIDC
    return OAuth().register(
        "provider",
        client_id=options["CLIENT_ID"],
        client_secret=secrets.given(secrets.OIDC_SECRET) or None,
        server_metadata_url=f"{options['ISSUER'].rstrip('/')}/.well-known/openid-configuration",
        client_kwargs={
            "scope": " ".join(dict.fromkeys(["openid", *options["SCOPES"].split()])),
            "code_challenge_method": "S256",
            "default_timeout": SECONDS,
            "verify": options["CA_FILE"] or True,
        },
    )


@contextmanager
def _as_failure() -> Iterator[None]:
    try:
        yield
    except (*FAULTS, *MALFORMED) as error:
        logger.error("Single sign-on failed: %s.", type(error).__name__)
        message = _("Single sign-on did not succeed. Try again, or tell the information staff.")
        raise Failure(message, code="provider") from None
