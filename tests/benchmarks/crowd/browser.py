"""The requests that a browser makes for our pages, each with its time."""

import asyncio
import ssl
from contextlib import suppress
from dataclasses import dataclass, field
from time import monotonic

import httpx
import lxml.html

NO_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # Or each client would load the certificates.


class Wrong(Exception):
    pass


@dataclass
class Log:
    times: list = field(default_factory=list)  # A kind of request, its start and its seconds.
    wrong: list = field(default_factory=list)
    streams: int = 0  # That are open now.


class Browser(httpx.AsyncClient):
    def __init__(self, site, session, log):
        options = {"timeout": 60, "trust_env": False, "verify": NO_TLS, "follow_redirects": True}
        super().__init__(base_url=site, cookies={"sessionid": session}, **options)
        self.log, self.news = log, asyncio.Event()
        self._listener, self._parts = None, set()

    async def ask(self, kind, address, form=None, **headers):
        """A form's time includes the page that it leads to."""
        began = monotonic()
        if form is not None:
            form = form | {"csrfmiddlewaretoken": self.cookies["csrftoken"]}
        reply = await self.request(
            "GET" if form is None else "POST", address, data=form, headers=headers
        )
        self.log.times.append((kind, began, monotonic() - began))
        if reply.status_code != 200 or reply.url.path == "/login/":
            raise Wrong(f"{kind}: {reply.status_code} from {reply.url.path}")
        return reply

    async def show(self, kind, address, form=None):
        """The page, once the parts that it fetches for itself have come too."""
        reply = await self.ask(kind, address, form, Accept="text/html")
        page = lxml.html.fromstring(reply.text, base_url=reply.url.path)
        parts = set(page.xpath("//*[@hx-trigger='load']/@hx-get"))
        fetched, self._parts = self._parts if kind == "live draft" else set(), parts
        for part in parts - fetched:  # A draft's outlast each new state of it.
            await self.ask("part of a page", part, **{"HX-Request": "true"})
        return page

    async def follow(self, run):
        """Listens to this run from now on, and no longer to the last."""
        earlier, self.news = self._listener, asyncio.Event()
        self._listener = asyncio.create_task(self._listen(f"{run}events/", self.news))
        await self.news.wait()
        await _end(earlier)

    async def hang_up(self):
        await _end(self._listener)
        await self.aclose()

    async def _listen(self, address, news):
        try:
            while True:  # The server ends a stream after some minutes.
                await self._listen_once(address, news)
        except (httpx.HTTPError, Wrong) as error:
            self.log.wrong.append(f"stream: {error!r}")
            news.set()

    async def _listen_once(self, address, news):
        began = monotonic()
        async with self.stream("GET", address) as reply:
            self.log.times.append(("opening a stream", began, monotonic() - began))
            self.log.streams += 1
            try:
                async for line in reply.raise_for_status().aiter_lines():
                    if line not in ("", "data: changed"):
                        raise Wrong(line)
                    if line:
                        news.set()
            finally:
                self.log.streams -= 1


async def _end(task):
    if task:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task
