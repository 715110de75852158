"""Stands before a server, or in the place of one, and goes wrong as it is told to."""

import json
import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

LOST = "lost"  # The server does what is asked, and its reply never comes.
PASSED_ON = ("content-type", "if-none-exist", "if-match", "location", "etag")


class Request(NamedTuple):
    line: str
    headers: dict
    body: bytes


class Relay(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.onward, self.heard, self.faults = None, [], []

    def fails(self, pattern, answer):
        """The next request that matches, as in "POST /fhir/Provenance", gets this in reply.

        It is `LOST`, a status with a body and headers, or a function of the request to give one.
        """
        self.faults.append((pattern, answer))

    @property
    def written(self):
        return [json.loads(request.body) for request in self.heard if request.body]

    def answer(self, request):
        self.heard.append(request)
        fault = next((each for each in self.faults if re.match(each[0], request.line)), None)
        answer = fault and self.faults.pop(self.faults.index(fault))[1]
        answer = answer(request) if callable(answer) else answer
        if answer and answer != LOST:
            status, body, headers = (*answer, {}, {})[:3]
            return status, json.dumps(body).encode(), headers
        reply = self.pass_on(request) if self.onward else (200, b"", {})
        return None if answer else reply

    def pass_on(self, request):
        headers = {name: value for name, value in request.headers.items() if name in PASSED_ON}
        reply = self.onward.request(*request.line.split(), content=request.body, headers=headers)
        headers = {name: value for name, value in reply.headers.items() if name in PASSED_ON}
        return reply.status_code, reply.content, headers


class Handler(BaseHTTPRequestHandler):
    def handle_one(self):
        headers = {name.lower(): value for name, value in self.headers.items()}
        body = self.rfile.read(int(headers.get("content-length", 0)))
        if reply := self.server.answer(Request(f"{self.command} {self.path}", headers, body)):
            status, content, headers = reply
            self.send_response(status)
            for name, value in (headers | {"content-length": len(content)}).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

    do_GET = do_POST = do_PUT = handle_one  # noqa: N815

    def log_message(self, *_):
        pass
