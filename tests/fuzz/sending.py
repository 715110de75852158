"""Requests to the application in this process, as real people. Whatever they write is undone."""

import sys
from urllib.parse import urlencode

from django.core.signals import got_request_exception
from django.test import RequestFactory

from tests.routes.rules import rows, rule_for
from tests.routes.walking import Walker

FORM = "application/x-www-form-urlencoded"
NO_MODEL = '"code":"no_model"'  # The one right 503: this hospital has no model that speaks.


class Sender:
    def __init__(self, world, trials):
        self.world, self.trials, self.table = world, trials, rows()
        self.walkers = {name: Walker(name, world) for name in world.people}

    def admitted(self, route, method):
        rule = rule_for(route, self.table)
        return (
            sorted(rule.admits(method), key=lambda name: (name != "doctor", name)) if rule else []
        )

    def send(self, name, method, address, body=b"", content_type=FORM, **headers):
        """The answer, or None where the application failed."""
        walker, errors = self.walkers[name], []
        headers = (walker.api if address.startswith("/api/") else walker.page) | headers
        request = RequestFactory().generic(method, address, body, content_type, **headers)
        got_request_exception.connect(kept := lambda **_: errors.append(sys.exception()))
        try:
            with self.trials.trying(f"{name} {method} {address} ".encode() + body):
                answer = walker.answer(request)
                if errors:
                    raise errors[0]
                self.trials.outcomes[answer.status] += 1
                if answer.status >= 500 and NO_MODEL not in answer.body:
                    self.trials.note(f"{answer.status} at {address[:20]}", body, answer.body[:200])
                return answer
        finally:
            got_request_exception.disconnect(kept)
        return None


def encoded(fields):
    return urlencode(fields, doseq=True, errors="surrogatepass")
