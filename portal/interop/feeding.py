"""Which link is writing, for the trail and for those who act on what arrives."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from django.utils.translation import gettext as _

from governance.accounts.models import User
from governance.audit import context
from portal.chart.entries import Unreadable
from portal.interop.models import Link

_feed: ContextVar[Link | None] = ContextVar("feed", default=None)
_mender: ContextVar[User | None] = ContextVar("mender", default=None)


@contextmanager
def feeding(link: Link) -> Iterator[None]:
    token = _feed.set(link)
    try:
        with context.held():
            work = context.current()
            before, work.purpose = work.purpose, f"link:{link.slug}"
            try:
                yield
            finally:
                work.purpose = before
    finally:
        _feed.reset(token)


@contextmanager
def mended_by(person: User | None) -> Iterator[None]:
    """The message is no longer the record system's word alone."""
    token = _mender.set(person)
    try:
        yield
    finally:
        _mender.reset(token)


def current_feed() -> Link | None:
    return _feed.get()


def current_mender() -> User | None:
    return _mender.get()


def refuse_mended_merge(**_signal: Any) -> None:
    """A merge cannot be undone, and opens each chart to the other's teams."""
    if current_mender():
        raise Unreadable(_("Only the record system can merge patients. Correct it there."))
