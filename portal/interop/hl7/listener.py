"""A port for each link in force. Connections have a thread each; one thread does the charting."""

import logging
import os
import socket
import ssl
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Lock, Thread
from typing import Any, TypeVar

from django.db import InterfaceError, OperationalError, connection
from django.utils.translation import gettext as _

from portal.interop.hl7.framing import Frame, Frames, framed
from portal.interop.hl7.message import MAX_SIZE, too_large
from portal.interop.hl7.models import Sender
from portal.interop.hl7.receiving import NotKept, receive, refuse
from portal.launcher.ports import LOOPBACK

logger = logging.getLogger(__name__)

T = TypeVar("T")

MAX_CONNECTIONS = 32  # For each link.
SILENCE_SECONDS = 60  # Inside a frame or a handshake. Between frames a sender may rest for ever.
RETRY_SECONDS = 2


class Listener:
    def __init__(self, host: str) -> None:
        self.host, self.ports = host, dict[object, Port]()
        self._desk = ThreadPoolExecutor(1, "hl7")  # So all of it takes one database connection.
        self._faults: dict[object, str] = {}

    def do(self, work: Callable[..., T], *arguments: Any) -> T:
        return self._desk.submit(work, *arguments).result()

    def refresh(self) -> bool:
        """Follow approvals and retirements, and report faults. False if no link is in force."""
        try:
            links = {link.id: link for link in self.do(_in_force)}
            for id_ in self.ports.keys() - links.keys():
                self.ports.pop(id_).close()
            for link in links.values():
                self._tend(link)
        except (OperationalError, InterfaceError):
            logger.warning("The listener cannot reach the database.")
            self.do(lambda: connection.close())
            return True
        return bool(links)

    def close(self) -> None:
        """The message in hand is finished first."""
        while self.ports:
            self.ports.popitem()[1].close()
        self.do(lambda: connection.close())
        self._desk.shutdown()

    def _tend(self, link: Sender) -> None:
        fault = ""
        if port := self.ports.get(link.id):
            fault, port.fault = port.fault, ""
        else:
            try:
                self.ports[link.id] = Port(self, link)
            except OSError as error:
                fault = _("Its port cannot be opened: %(cause)s") % {"cause": error.strerror}
            if not fault and self._faults.pop(link.id, ""):
                self.do(lambda: link.line.heard())
            if fault == self._faults.get(link.id, ""):
                return
            self._faults[link.id] = fault
        if fault:
            logger.warning("The link %s: %s", link.slug, fault)
            self.do(lambda: link.line.failed(fault))


class Port(ThreadingTCPServer):
    allow_reuse_address = daemon_threads = True
    request_queue_size = MAX_CONNECTIONS

    def __init__(self, listener: Listener, link: Sender) -> None:
        self.listener, self.link, self.fault, self.is_closed = listener, link, "", False
        self.tls = _tls() if link.uses_tls else None
        if listener.host == LOOPBACK and not link.is_local:
            self.fault = _("Only this machine can reach the listener. Set COUNTERSIGN_MLLP_HOST.")
        self._open: dict[object, socket.socket] = {}
        self._lock = Lock()
        self.address_family = socket.AF_INET6 if ":" in listener.host else socket.AF_INET
        super().__init__((listener.host, link.port), Connection)
        Thread(target=self.serve_forever, args=[0.1], name="mllp", daemon=True).start()

    def verify_request(self, request: Any, client_address: Any) -> bool:
        """Before a byte is read."""
        if not self.link.allows(host := client_address[0]):
            self.fault = _("A connection from %(host)s was refused.") % {"host": host}
            return False
        with self._lock:
            if len(self._open) >= MAX_CONNECTIONS:
                self.fault = _("It has %(limit)d connections, and more are refused.") % {
                    "limit": MAX_CONNECTIONS
                }
                return False
            self._open[request] = request.dup()  # TLS takes the original over.
        return True

    def shutdown_request(self, request: Any) -> None:
        with self._lock:
            if own := self._open.pop(request, None):
                own.close()
        super().shutdown_request(request)

    def handle_error(self, request: Any, client_address: Any) -> None:
        logger.exception("A connection of the link %s failed.", self.link.slug)

    def close(self) -> None:
        self.is_closed = True
        self.shutdown()
        self.server_close()
        with self._lock:
            for each in self._open.values():
                with suppress(OSError):
                    each.shutdown(socket.SHUT_RD)  # An answer on its way still leaves.


class Connection(BaseRequestHandler):
    server: Port

    def handle(self) -> None:
        line, port = self.request, self.server
        line.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        if hasattr(
            socket, "TCP_KEEPIDLE"
        ):  # Or a sender that lost power holds its place for hours.
            line.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPIDLE, SILENCE_SECONDS)
        line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        line.settimeout(SILENCE_SECONDS)
        try:
            with port.tls.wrap_socket(line, server_side=True) if port.tls else line as secured:
                self._converse(secured)
        except ssl.SSLError as error:
            port.fault = _("TLS failed: %(cause)s") % {"cause": error.reason}
        except OSError:
            pass  # The sender has gone, and will send again what was not acknowledged.

    def _converse(self, line: socket.socket) -> None:
        frames = Frames(MAX_SIZE)
        while not self.server.is_closed:
            try:
                data = line.recv(1 << 16)
            except TimeoutError:
                if frames.is_inside:
                    raise
                continue
            if not data:
                return
            if not frames.is_inside and data.lstrip(b"\r\n ").startswith(b"MSH"):
                self.server.fault = _("A message came with no MLLP frame around it.")
                return
            for frame in frames.feed(data):
                line.sendall(b"".join(map(framed, self._answers(frame))))

    def _answers(self, frame: Frame) -> list[bytes]:
        port = self.server
        while not port.is_closed:
            try:
                if frame.is_oversized:
                    return port.listener.do(refuse, port.link, frame.content, too_large())
                return port.listener.do(receive, port.link, frame.content)
            except NotKept:  # Its sender will not send it again, so it waits here.
                time.sleep(RETRY_SECONDS)
        raise ConnectionAbortedError


def _in_force() -> list[Sender]:
    return list(Sender.in_force())


def _tls() -> ssl.SSLContext:
    """The operator's files. With an authority, a sender must show a certificate from it."""
    certificate, key, authority = (
        os.environ.get(f"COUNTERSIGN_MLLP_{name}") for name in ("CERTIFICATE", "KEY", "CLIENT_CA")
    )
    if not certificate:
        raise OSError(0, _("TLS needs COUNTERSIGN_MLLP_CERTIFICATE on the server."))
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate, key or None, password="")
    if authority:
        context.load_verify_locations(authority)
        context.verify_mode = ssl.CERT_REQUIRED
    return context
