"""One HTTP exchange inside the hospital, within limits of time and size."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any, NamedTuple

import httpx
from django.utils.translation import gettext as _

from governance.gateway.failures import ModelFailure, failure_of
from governance.gateway.transport import http_client
from knowledge.formats.troubles import MB
from portal.chart.entries import Unreadable
from portal.chart.fhir.parsing import parse
from portal.chart.fhir.values import Node
from portal.interop.fhir.faults import (
    PASSING,
    FhirFault,
    Outage,
    Oversized,
    Refusal,
    answered,
    not_fhir,
)

MAX_REPLY = 64 * MB  # Room for the largest note, in base64.


class Reply(NamedTuple):
    status: int
    headers: httpx.Headers
    content: bytes

    @property
    def wait(self) -> float:
        return wait_of(self.headers)

    def json(self) -> Node:
        """Decimals stay text, as in a file."""
        try:
            body = parse(self.content.decode("utf-8-sig", "surrogateescape"))
        except Unreadable:
            body = None
        if not isinstance(body, dict):
            raise Outage(not_fhir())
        return body


class Wire:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._http = http_client(is_outside=False, seconds=seconds, max_bytes=None)
        self._http.headers["Accept"] = "application/fhir+json, application/json;q=0.9"

    def close(self) -> None:
        self._http.close()

    def exchange(self, method: str, url: str, headers: dict[str, str], **body: Any) -> Reply:
        content, deadline = bytearray(), monotonic() + self._seconds
        with self.stream(method, url, headers, **body) as response:
            for piece in response.iter_bytes():
                content += piece
                if len(content) > MAX_REPLY:
                    raise Oversized(MAX_REPLY)
                if monotonic() > deadline:
                    raise httpx.ReadTimeout("")
        return Reply(response.status_code, response.headers, bytes(content))

    @contextmanager
    def stream(
        self, method: str, url: str, headers: dict[str, str], **body: Any
    ) -> Iterator[httpx.Response]:
        """Only a success is given. A redirect is a refusal."""
        try:
            with self._http.stream(method, url, headers=headers, **body) as response:
                if (status := response.status_code) in PASSING:
                    raise Outage(answered(status), wait=wait_of(response.headers), status=status)
                if not response.is_success:
                    raise Refusal(status)
                yield response
        except ModelFailure:
            raise FhirFault(
                _("The address leads outside the hospital, so nothing was sent.")
            ) from None
        except (httpx.InvalidURL, httpx.UnsupportedProtocol):
            raise FhirFault(_("The FHIR server gave an address that cannot be used.")) from None
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise Outage(_unreached(error), may_have_heard=False) from None
        except httpx.TimeoutException:
            raise Outage(_("The FHIR server did not answer in time.")) from None
        except httpx.HTTPError:
            raise Outage(_("The FHIR server's answer broke off.")) from None


def wait_of(headers: httpx.Headers) -> float:
    return failure_of(None, "", retry_after=headers.get("retry-after", "")).retry_after


def _unreached(error: httpx.HTTPError) -> str:
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        return _("This machine does not trust the FHIR server's certificate.")
    return _("The FHIR server could not be reached.")
