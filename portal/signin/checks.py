"""A mistake in the settings of signing in stops the start, with the variable's name."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core import checks
from django.core.exceptions import ImproperlyConfigured
from jmespath import compile as compile_path

from governance import secrets
from governance.accounts.models import Role
from portal.signin.outside.identities import is_loopback


@checks.register
def settings_of_signing_in(**_: Any) -> list[checks.CheckMessage]:
    faults = (*_roles(), *_directory(), *_provider())
    return [checks.Error(f"COUNTERSIGN_{fault}", id="signin.E001") for fault in faults]


def _roles() -> Iterator[str]:
    named = {
        "TOTP_ROLES": settings.SECOND_FACTOR_ROLES,
        "LDAP_ROLE_…": settings.LDAP["GROUPS"],
        "OIDC_ROLE_…": settings.OIDC["GROUPS"],
    }
    for name, roles in named.items():
        if unknown := ", ".join(sorted(set(roles).difference(Role.values))):
            yield f"{name} names {unknown}. The roles are {', '.join(Role.values)}."


def _directory() -> Iterator[str]:
    options = settings.LDAP
    if not options["URL"]:
        return
    from sansldap import LDAPFilter

    if not all(_is_bare(url, "ldap", "ldaps") for url in options["URL"]):
        yield "LDAP_URL must be like ldaps://host:636, with no password in it."
    if not options["BASE"]:
        yield "LDAP_BASE must say where people's entries are."
    if not _parses(LDAPFilter.from_string, options["FILTER"]):
        yield "LDAP_FILTER must be a filter such as (objectClass=person)."
    if not _parses(secrets.given, secrets.LDAP_PASSWORD):
        yield "LDAP_PASSWORD_FILE names a file that is empty or unreadable."
    elif bool(options["BIND_DN"]) != bool(secrets.given(secrets.LDAP_PASSWORD)):
        yield "LDAP_BIND_DN and COUNTERSIGN_LDAP_PASSWORD go together."


def _provider() -> Iterator[str]:
    options = settings.OIDC
    if not (issuer := options["ISSUER"]):
        return
    is_local = _is_bare(issuer, "http") and is_loopback(urlsplit(issuer).hostname)
    if not (is_local or _is_bare(issuer, "https")):
        yield "OIDC_ISSUER must be like https://host/realm, with no password in it."
    if not options["CLIENT_ID"]:
        yield "OIDC_CLIENT_ID is needed."
    if not _parses(secrets.given, secrets.OIDC_SECRET):
        yield "OIDC_CLIENT_SECRET_FILE names a file that is empty or unreadable."
    for name in ("NAME_CLAIM", "GROUPS_CLAIM"):
        if not _parses(compile_path, options[name]):
            yield f"OIDC_{name} must be a JMESPath expression such as realm_access.roles."


def _is_bare(url: str, *schemes: str) -> bool:
    try:
        parts = urlsplit(url)
        is_whole = parts.scheme in schemes and parts.hostname and parts.port != 0
    except ValueError:
        return False
    return bool(is_whole) and "@" not in parts.netloc and not parts.query


def _parses(parse: Any, text: str) -> bool:
    try:
        parse(text)
    except (ValueError, ImproperlyConfigured):
        return False
    return True
