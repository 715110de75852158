"""What can go wrong with a FHIR server. No message quotes it: its words may hold patient text."""

from http import HTTPStatus

from django.utils.translation import gettext as _

from knowledge.formats.troubles import MB
from portal.interop.models import LinkFault

PASSING = (408, 425, 429, 500, 502, 503, 504)


class FhirFault(LinkFault):
    """All that this app raises of a server or its link."""


class Outage(FhirFault):
    """No usable answer, this time."""

    def __init__(
        self, message: str, *, may_have_heard: bool = True, wait: float = 0, status: int = 0
    ) -> None:
        super().__init__(message)
        self.may_have_heard = may_have_heard
        self.wait = wait
        # The server is up, and failed on this request. Others may still be answered.
        self.is_of_request = status == HTTPStatus.INTERNAL_SERVER_ERROR


class Refusal(FhirFault):
    """An answer that asking again would not change."""

    def __init__(self, status: int) -> None:
        super().__init__(answered(status))
        self.status = status
        self.is_of_credentials = status == HTTPStatus.UNAUTHORIZED


class Oversized(FhirFault):
    """Asking for less may help."""

    def __init__(self, limit: int) -> None:
        message = _("The FHIR server's answer is larger than %(size)d MB.")
        super().__init__(message % {"size": limit // MB})


def not_fhir() -> str:
    return _("The answer is not FHIR in JSON. Check the address.")


def answered(status: int) -> str:
    if status == HTTPStatus.UNAUTHORIZED:
        message = _("The FHIR server did not accept the credentials (HTTP %(status)d).")
    elif status == HTTPStatus.FORBIDDEN:
        message = _("The FHIR server does not allow this client to do that (HTTP %(status)d).")
    elif HTTPStatus.MULTIPLE_CHOICES <= status < HTTPStatus.BAD_REQUEST:
        message = _("The FHIR server pointed to another address (HTTP %(status)d). Enter that one.")
    elif status in PASSING:
        message = _("The FHIR server is busy or out of order (HTTP %(status)d).")
    else:
        message = _("The FHIR server refused the request (HTTP %(status)d).")
    return message % {"status": status}
