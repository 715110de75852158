"""Speaking to a FHIR server, for those who read from it and those who write to it.

    with connect(endpoint) as server:
        server.get("Patient/1").json()
        server.send("POST", "", bundle)

Every failure is a `FhirFault`: an `Outage`, a `Refusal`, or else something wrong with the link.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from time import sleep
from typing import TypeVar
from urllib.parse import urlencode

import httpx
import orjson
from django.utils.translation import gettext as _

from portal.chart.fhir.values import Node
from portal.interop.fhir.credentials import Credentials
from portal.interop.fhir.endpoints import Endpoint
from portal.interop.fhir.faults import FhirFault, Outage, Refusal
from portal.interop.fhir.wire import Reply, Wire

T = TypeVar("T")

SECONDS = 60
PAUSES: tuple[float, ...] = (0.5, 2)
LONGEST_PAUSE = 10  # A longer wait is for the caller to schedule, and holds no worker.


@contextmanager
def connect(endpoint: Endpoint, *, seconds: float = SECONDS) -> Iterator["Server"]:
    with closing(Wire(seconds)) as wire:
        yield Server(endpoint, wire)


class Server:
    def __init__(self, endpoint: Endpoint, wire: Wire) -> None:
        self.base, self.wire = endpoint.address, wire
        self._credentials = Credentials(endpoint, wire)

    def get(self, path: str, query: Sequence[tuple[str, str]] = ()) -> Reply:
        """A read, which is tried again through a short outage."""
        url = f"{path}?{urlencode(query)}" if query else path
        return retried(lambda: self.send("GET", url, headers={"Cache-Control": "no-cache"}))

    def send(
        self,
        method: str,
        path: str,
        body: Node | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> Reply:
        """One attempt. `path` is under the base, or a whole address that the server gave."""
        url, content = self.url(path), orjson.dumps(body) if body else None
        own = {"Content-Type": "application/fhir+json"} if body else {}
        own |= headers or {}
        return self.authorised(
            lambda proof: self.wire.exchange(method, url, own | proof, content=content)
        )

    def authorised(self, ask: Callable[[dict[str, str]], T]) -> T:
        """A server may drop a token before its time, as when it restarts."""
        try:
            return ask(self._credentials.headers())
        except Refusal as refusal:
            if not (refusal.is_of_credentials and self._credentials.forget()):
                raise
        return ask(self._credentials.headers())

    def url(self, path: str) -> str:
        """Credentials go to the approved origin alone, whatever a link in an answer says."""
        try:
            url = httpx.URL(f"{self.base}/").join(path) if path else httpx.URL(self.base)
        except (httpx.InvalidURL, ValueError):
            raise FhirFault(_("The FHIR server gave an address that cannot be used.")) from None
        if origin_of(url) != origin_of(self.base):
            message = _(
                "The FHIR server gave a link to %(origin)s, which is not the approved address and"
                " was not followed. If it is behind a proxy, tell it its public address."
            )
            raise FhirFault(message % {"origin": origin_of(url)[:200]})
        return str(url.copy_with(userinfo=b""))


def retried(ask: Callable[[], T]) -> T:
    for pause in PAUSES:
        try:
            return ask()
        except Outage as outage:
            if outage.wait > LONGEST_PAUSE:
                raise
            sleep(outage.wait or pause)
    return ask()


def origin_of(address: httpx.URL | str) -> str:
    url = httpx.URL(address)
    return f"{url.scheme}://{url.netloc.decode()}"
