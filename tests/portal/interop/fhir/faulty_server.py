"""A FHIR server that pages by offset, keeps its own time, and goes wrong as it is told to."""

import json
import re
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit


class FaultyServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.base = f"{self.origin}/fhir"
        self.now = datetime(2026, 3, 1, tzinfo=UTC)  # Long before ours.
        self.held, self.deleted, self.asked, self.headers = {}, [], [], []
        self.page_size, self.ignores, self.refuses, self.lacks = 100, (), (), ()
        self.statement, self.manifest, self.files = None, None, {}
        self.interferes = lambda path: None  # Or a status, a body and headers, to answer with.

    def put(self, type_, id_, *, after=1, **elements):
        self.now += timedelta(seconds=after)
        meta = {"lastUpdated": self.now.isoformat()}
        self.held[f"{type_}/{id_}"] = {"resourceType": type_, "id": id_, "meta": meta, **elements}
        return self.held[f"{type_}/{id_}"]

    def delete(self, key):
        self.now += timedelta(seconds=1)
        del self.held[key]
        self.deleted.append((key, self.now))

    def fails(self, pattern, *answers):
        """The next requests whose path matches get these answers, one each."""
        left = list(answers)
        self.interferes = lambda path: left.pop(0) if re.search(pattern, path) and left else None

    def answer(self, path, query):
        type_, _, rest = path.partition("/")
        if path.endswith("$export") and self.manifest:
            return 202, "", {"Content-Location": f"{self.base}/job"}
        known = {"metadata": self.statement, "job": self.manifest, **self.held, **self.files}
        if known.get(path):
            return 200, known[path]
        if rest == "_history":
            return 200, self._history(type_, datetime.fromisoformat(dict(query)["_since"]))
        if rest or type_ in self.lacks or not type_[:1].isupper():
            return 410 if path in dict(self.deleted) else 404, ""
        if any(name in self.refuses for name, _ in query):
            return 400, ""
        return 200, self._search(type_, [pair for pair in query if pair[0] not in self.ignores])

    def _search(self, type_, query):
        found = [each for each in self.held.values() if each["resourceType"] == type_]
        for bound in (value for name, value in query if name == "_lastUpdated"):
            at = datetime.fromisoformat(bound[2:])
            found = [e for e in found if (_time(e) >= at if bound[:2] == "ge" else _time(e) <= at)]
        found.sort(key=_time, reverse="_sort" in dict(query))
        start = int(dict(query).get("offset", 0))
        end = start + min(self.page_size, int(dict(query).get("_count", self.page_size)))
        own = [pair for pair in query if pair[0] != "offset"]
        links = {"self": query} | ({"next": [*own, ("offset", end)]} if end < len(found) else {})
        return {
            "resourceType": "Bundle",
            "total": len(found),
            "link": [
                {"relation": relation, "url": f"{self.base}/{type_}?{urlencode(pairs)}"}
                for relation, pairs in links.items()
            ],
            "entry": [{"resource": each} for each in found[start:end]],
        }

    def _history(self, type_, since):
        entries = [
            {"request": {"method": "DELETE", "url": key}, "response": {"lastModified": str(at)}}
            for key, at in reversed(self.deleted)
            if key.startswith(f"{type_}/") and at >= since
        ]
        return {"resourceType": "Bundle", "entry": entries}


def _time(body):
    return datetime.fromisoformat(body["meta"]["lastUpdated"])


class Handler(BaseHTTPRequestHandler):
    protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

    def do_GET(self):
        server, parts = self.server, urlsplit(self.path)
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        path = self.path.removeprefix("/fhir/")
        server.asked.append(path if self.command == "GET" else f"{self.command} {path}")
        server.headers.append(self.headers)
        given = server.interferes(path)
        if given == "hang up":
            self.close_connection = True
            return
        self._send(*given or server.answer(path.partition("?")[0], parse_qsl(parts.query)))

    def do_POST(self):
        self.do_GET()

    def do_DELETE(self):
        self.do_GET()

    def _send(self, status, body="", headers=None):
        text = body if isinstance(body, str | bytes) else json.dumps(body)
        content = text if isinstance(text, bytes) else text.encode()
        self.send_response_only(status)
        usual = {"Date": format_datetime(self.server.now, True), "Content-Length": len(content)}
        for name, value in (usual | (headers or {})).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass
