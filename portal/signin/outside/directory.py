"""LDAP (RFC 4511): find the person's entry, then bind as it with the password that was typed."""

import logging
import socket
import ssl
from contextlib import closing, suppress
from urllib.parse import urlsplit

import sansldap as ldap
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.utils.translation import gettext as _

from governance import secrets
from portal.signin.lockout import Failure
from portal.signin.models import Way
from portal.signin.names import folded, tidy
from portal.signin.outside.identities import Vouched, is_loopback

logger = logging.getLogger(__name__)

SECONDS = 5
Code = ldap.LDAPResultCode
# A wrong password, or an account that the directory has locked, disabled or left without one.
REFUSALS = (
    Code.INVALID_CREDENTIALS,
    Code.INAPPROPRIATE_AUTHENTICATION,
    Code.CONSTRAINT_VIOLATION,
    Code.UNWILLING_TO_PERFORM,
)
LASTING_IDS = ("entryuuid", "objectguid")  # A name or a DN may pass to someone else.
FULL_NAMES = ("displayname", "cn")


class Answered(Exception):
    def __init__(self, code: Code) -> None:
        self.code = code


def vouch(name: str, password: str) -> Vouched | None:
    """Asks the first of the directory's servers that works."""
    if not password:  # Such a bind is anonymous, and may succeed (RFC 4513, 5.1.2).
        return None
    for url in settings.LDAP["URL"]:
        try:
            with closing(Connection(url)) as connection:
                return _ask(connection, name, password)
        except (OSError, ldap.LDAPError, Answered, ImproperlyConfigured) as error:
            why = error.code.name if isinstance(error, Answered) else type(error).__name__
            logger.error("The directory at %s failed: %s.", urlsplit(url).hostname, why)
    message = _("The hospital directory cannot be reached. Try again in a few minutes.")
    raise Failure(message, code="directory_away")


def _ask(connection: "Connection", name: str, password: str) -> Vouched | None:
    options, attribute = settings.LDAP, settings.LDAP["NAME_ATTRIBUTE"].lower()
    connection.open()
    connection.bind(options["BIND_DN"], secrets.given(secrets.LDAP_PASSWORD))
    named = ldap.FilterEquality(attribute, tidy(name).encode())  # A value, so nothing to escape.
    wanted = ldap.FilterAnd([named, ldap.LDAPFilter.from_string(options["FILTER"])])
    entries = connection.search(wanted, [attribute, "memberOf", *LASTING_IDS, *FULL_NAMES])
    if len(entries) != 1:
        return None
    held = {each.name.lower(): each.values for each in entries[0].attributes}

    def texts(*names: str) -> list[str]:
        return [value.decode(errors="replace") for key in names for value in held.get(key, [])]

    # The directory overlooks more than we do, and each new spelling would bring new guesses.
    spelt = next((each for each in texts(attribute) if folded(each) == folded(name)), None)
    if spelt is None or not connection.accepts(dn := entries[0].object_name, password):
        return None
    subject = next((value.hex() for key in LASTING_IDS for value in held.get(key, [])), dn)
    return Vouched(Way.LDAP, subject, spelt, "".join(texts(*FULL_NAMES)[:1]), texts("memberof"))


class Connection:
    """Off this machine, always under TLS with a checked certificate. Referrals are not followed."""

    def __init__(self, url: str) -> None:
        self._address = urlsplit(url)
        self._client = ldap.LDAPClient()
        port = self._address.port or (636 if self._address.scheme == "ldaps" else 389)
        self._socket = socket.create_connection((self._address.hostname, port), SECONDS)

    def open(self) -> None:
        host, authority = self._address.hostname, settings.LDAP["CA_FILE"] or None
        if self._address.scheme != "ldaps":
            if is_loopback(host) and not authority:
                return
            self._client.extended_request(ldap.ExtendedOperations.LDAP_START_TLS.value)
            self._exchange()
        context = ssl.create_default_context(cafile=authority)
        self._socket = context.wrap_socket(self._socket, server_hostname=host)

    def bind(self, dn: str, password: str) -> None:
        self._client.bind_simple(dn, password)
        self._exchange()

    def accepts(self, dn: str, password: str) -> bool:
        try:
            self.bind(dn, password)
        except Answered as answer:
            if answer.code not in REFUSALS:
                raise
            return False
        return True

    def search(self, wanted: ldap.LDAPFilter, names: list[str]) -> list[ldap.SearchResultEntry]:
        self._client.search_request(settings.LDAP["BASE"], filter=wanted, attributes=names)
        return [each for each in self._exchange() if isinstance(each, ldap.SearchResultEntry)]

    def close(self) -> None:
        with suppress(OSError, ldap.LDAPError):
            self._client.unbind()
            self._socket.sendall(self._client.data_to_send())
        self._socket.close()

    def _exchange(self) -> list[ldap.LDAPMessage]:
        """Send the request, and read up to the message that holds its result."""
        self._socket.sendall(self._client.data_to_send())
        replies: list[ldap.LDAPMessage] = []
        while not (replies and (result := getattr(replies[-1], "result", None))):
            if not (data := self._socket.recv(65536)):
                raise ConnectionResetError
            replies += self._client.receive(data)
        if result.result_code != Code.SUCCESS:
            raise Answered(result.result_code)
        return replies
