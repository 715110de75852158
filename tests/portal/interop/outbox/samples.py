from uuid import uuid4

from portal.interop.outbox.models import Destination, Kind, Webhook


def an_outbox(hospital, title="EMR"):
    """One row for each page of the admin. Nothing is in force, so nothing is sent."""
    named = {"organisation": hospital, "number": 1, "title": title, "address": "http://127.0.0.1"}
    Webhook.objects.create(slug="hook", key="hook", **named)
    line = Destination.objects.create(slug="emr", **named).line
    line.letters.create(kind=Kind.SIGNED, thread=uuid4(), number=1)
