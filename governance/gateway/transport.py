"""HTTP to a model's server: no redirects, a wall-clock deadline, and no way out for the inside."""

import select
import socket
import ssl
from collections.abc import Callable, Iterator
from contextlib import suppress
from contextvars import ContextVar
from functools import cache, partial
from time import monotonic
from typing import Any

import httpx

from governance.gateway import addresses
from governance.gateway.failures import ModelFailure
from governance.gateway.rota import Rota

CONNECT_SECONDS = 5
GATHERING_MS = 150
MAX_BYTES = 16 * 2**20  # On the wire, where each token comes in some 250 bytes of envelope.


class Line:
    """One request's connection, which another thread can cut.

    Read timeouts cannot keep a deadline, since any byte resets them.
    """

    def __init__(self, seconds: float, *, gathers: bool = False) -> None:
        self.gathers = gathers  # It brings a model's tokens, and closes with the last.
        self.seconds, self.deadline = seconds, monotonic() + seconds
        self.socket: socket.socket | None = None
        self.cut_for = ""  # A failure's code.

    def cut(self, code: str) -> None:
        self.cut_for = self.cut_for or code
        if self.socket:
            with suppress(OSError):
                # Not a TLS socket's own method, which would pull its state from under the reader.
                socket.socket.shutdown(self.socket, socket.SHUT_RDWR)

    def check(self) -> None:
        if self.cut_for:
            raise ModelFailure(self.cut_for)


def _cut_the_late(lines: list[Line]) -> None:
    for line in lines:
        if line.deadline <= monotonic():
            line.cut("timeout")


deadlines = Rota("deadlines", 0.1, _cut_the_late)
# Set by a caller that holds the line of its next request, and reaches us only through the SDK.
next_line: ContextVar[Line | None] = ContextVar("next_line", default=None)


def http_client(
    *, is_outside: bool, seconds: float, keeps_alive: bool = True, max_bytes: int | None = MAX_BYTES
) -> httpx.Client:
    """A line can be cut before the reply begins only on a connection that is not kept alive.

    With no `max_bytes`, a reply is a download, which may last as long as its bytes keep coming.
    """

    def before(request: httpx.Request) -> None:
        line = request.extensions["line"] = next_line.get() or Line(seconds)
        request.headers["Accept-Encoding"] = "identity"  # So the bytes counted are all of them.
        timeout = httpx.Timeout(line.seconds, connect=min(line.seconds, CONNECT_SECONDS))
        request.extensions["timeout"] = timeout.as_dict()
        request.extensions["trace"] = lambda event, info: _on(event, info, line, is_outside)

    def after(response: httpx.Response) -> None:
        if max_bytes is not None:
            response.stream = _Bounded(response, max_bytes)

    return httpx.Client(
        follow_redirects=False,
        trust_env=is_outside,  # A proxy is the way out of a hospital, never the way across it.
        verify=_system_trust(),
        limits=httpx.Limits(max_connections=None, max_keepalive_connections=20 * keeps_alive),
        headers={} if keeps_alive else {"Connection": "close"},
        event_hooks={"request": [before], "response": [after]},
    )


@cache
def _system_trust() -> ssl.SSLContext:
    """The machine's own authorities, among which a hospital installs its private one."""
    return ssl.create_default_context()


def _on(event: str, info: dict[str, Any], line: Line, is_outside: bool) -> None:
    """Look at the peer itself before a byte is sent: a name can be pointed elsewhere any day."""
    if event.endswith((".connect_tcp.complete", ".start_tls.complete")):
        stream = info["return_value"]
        line.socket = stream.get_extra_info("socket")
        if not (is_outside or addresses.is_inside(stream.get_extra_info("server_addr")[0])):
            line.cut("not_inside")
        if line.cut_for:
            stream.close()
            line.check()


def _gathered(read: Callable[..., bytes], of: socket.socket, *asked: Any, **more: Any) -> bytes:
    """Let some tokens gather: waking for each costs more than all the rest of a run.

    The end of a reply closes its connection, which ends the wait at once.
    """
    watch = select.poll()
    watch.register(of, select.POLLIN)
    if not watch.poll(0):
        watch.modify(of, getattr(select, "POLLRDHUP", 0))
        watch.poll(GATHERING_MS)
    return read(*asked, **more)


class _Bounded(httpx.SyncByteStream):
    """A reply that ends by its deadline, and within its size."""

    def __init__(self, response: httpx.Response, max_bytes: int) -> None:
        assert isinstance(response.stream, httpx.SyncByteStream)
        self.stream, self.max_bytes = response.stream, max_bytes
        self.line: Line = response.request.extensions["line"]
        network = response.extensions["network_stream"]
        self.line.socket = network.get_extra_info("socket")
        if self.line.gathers:
            network.read = partial(_gathered, network.read, self.line.socket)

    def __iter__(self) -> Iterator[bytes]:
        size = 0
        try:
            with deadlines.including(self.line):
                for data in self.stream:
                    size += len(data)
                    if size > self.max_bytes:
                        raise ModelFailure("oversized")
                    yield data
        except httpx.TransportError as error:
            self.line.cut("timeout" if isinstance(error, httpx.TimeoutException) else "broken")
        self.line.check()

    def close(self) -> None:
        self.stream.close()
