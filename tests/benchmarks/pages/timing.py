"""Each route that answers a GET, over HTTP, as each role that it lets through."""

import re
from statistics import median, quantiles
from time import perf_counter

import httpx
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.routes.rules import routes, rows, rule_for
from tests.routes.walking import QUERIES, Walker

ROLES = ("doctor", "nurse", "pharmacist", "it", "reviewer", "compliance", "chief")
FEW, MANY, WORTH_MORE_MS = 3, 20, 60  # A route's slowest role is timed again, if it is slow.
# What people type, beyond the bare route.
ALSO = {
    "/patients/": ["?q=王", "?q=王建国", "?q=00000100"],
    "/calculators/patients/": ["?q=王"],
    "/library/": ["?q=房颤抗凝的剂量", "?q=metformin in kidney disease"],
    "/compliance/": ["?patient=00000100", "?patient=王建国", "?tab=runs", "?person=staff9"],
    "/compliance/documents/": ["?q=00000100", "?q=王建"],
    "/access/restricted/": ["?q=00000100", "?q=王建"],
    "/admin/accounts/user/": ["?q=王"],
    "/admin/runs/run/": ["?state__exact=failed"],
}
NOT_PAGES = re.compile(r"/events/$|/logout/$")  # Streams that stay open, and the way out.


def addresses(world, only=""):
    """By name, the address and who may ask for it."""
    table = rows()
    for route in dict.fromkeys(routes()):
        roles = [role for role in ROLES if role in rule_for(route, table).admits("GET")]
        if re.search(only, route) and not NOT_PAGES.search(route):
            for query in (QUERIES.get(route, ""), *ALSO.get(route, ())):
                yield route + query, world.address(route + query), roles


def browse(site, world, only=""):
    """The figures, and what was wrong."""
    for role in ROLES:
        world.people[role].refresh_from_db()  # The demo has given them passwords.
    walkers, figures, wrong = {role: Walker(role, world) for role in ROLES}, {}, []
    with httpx.Client(base_url=site, trust_env=False, timeout=120) as client:
        for name, address, roles in addresses(world, only):
            asks = {role: Asking(client, walkers[role], address) for role in roles}
            wrong += [f"{name} as {role}" for role, ask in asks.items() if ask.has_failed]
            if name == "/account/" and any(ask.status != 200 for ask in asks.values()):
                wrong.append("someone could not sign in")
            if answered := [ask for ask in asks.values() if ask.status == 200]:
                figures[name] = _slowest(answered)
    return figures, wrong


class Asking:
    """The first answer is not timed: it compiles templates, and fills caches that stay full."""

    def __init__(self, client, walker, address):
        self.client, self.walker, self.address, self.times = client, walker, address, []
        self.given = walker.api if address.startswith(("/api/", "/metrics")) else walker.page
        self.status, self.first_ms = self._ask()
        self.has_failed = (self.status >= 500 and address != "/health") or self.status == 429

    def time(self, count):
        self.times += [self._ask()[1] for _ in range(count - len(self.times))]
        return self

    def statements(self):
        with CaptureQueriesContext(connection) as queries:
            self.walker.get(self.address, self.given)
        return len(queries)

    def _ask(self):
        headers = {name.removeprefix("HTTP_"): value for name, value in self.given.items()}
        began = perf_counter()
        status = self.client.get(self.address, headers=headers).status_code
        return status, (perf_counter() - began) * 1000


def _slowest(asks):
    ask = max((each.time(FEW) for each in asks), key=lambda each: median(each.times))
    if max(ask.times) > WORTH_MORE_MS and median(ask.times) < 2000:
        ask.time(MANY)
    return {
        "as": ask.walker.name,
        "p50_ms": round(median(ask.times)),
        "p95_ms": round(quantiles(ask.times, n=20, method="inclusive")[-1]),
        "first_ms": round(max(each.first_ms for each in asks)),
        "statements": {each.walker.name: each.statements() for each in asks},
    }
