"""A link can write to charts, carry them away or vouch for a person, so a reviewer approves it."""

from collections.abc import Collection
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Exists, OuterRef
from django.db.models.functions import Now
from django.utils.translation import gettext_lazy as _

from governance.accounts.models import User
from governance.approval.models import Approvable, State
from portal.interop.models.lines import Line

if TYPE_CHECKING:
    from portal.interop.polling import Turn


class LinkFault(Exception):
    """The other system cannot be used now. Information staff read the message."""

    wait: float = 0  # In seconds, where it said how long to leave it alone.


class Link(Approvable):
    title = models.CharField(_("name"), max_length=100)

    class Meta(Approvable.Meta):
        abstract = True

    @classmethod
    def in_force(cls) -> models.QuerySet[Self]:
        return cls._default_manager.filter(state=State.APPROVED).select_related("organisation")

    @classmethod
    def free_lines(cls) -> models.QuerySet[Line]:
        """Of the links in force, those that are due and that no worker holds."""
        its = cls.in_force().filter(organisation=OuterRef("organisation"), slug=OuterRef("slug"))
        return Line.free().filter(Exists(its), kind=cls._meta.label_lower)

    @cached_property
    def line(self) -> Line:
        known_by: dict[str, Any] = {"kind": self._meta.label_lower, "slug": self.slug}
        return Line.objects.get_or_create(organisation_id=self.organisation_id, **known_by)[0]

    def take_effect(self, by: User) -> None:
        Line.objects.filter(id=self.line.id).update(due_at=Now())

    @classmethod
    def backlogs(cls, lines: Collection[Line]) -> dict[Line, tuple[str, str]]:
        """A fault and a remark for the health of each. For links that send."""
        return {}

    def replay(self, body: str) -> None:
        """Take in a parked message again, or raise `Unreadable`. For links that park any."""
        raise NotImplementedError

    def gist_of(self, body: str) -> str:
        """Of a parked message, all but what differs each time that it comes."""
        return body


class Feed(Link):
    """One that writes to charts."""

    issuer = models.CharField(
        _("system of record numbers"),
        max_length=200,
        help_text=_(
            "Such as urn:oid:2.16.156.10011.1.12. Give every link to one record system the same,"
            " so that they agree on who a patient is."
        ),
    )

    class Meta(Link.Meta):
        abstract = True


class Polled(Link):
    """One that a worker takes a turn with, every so often."""

    minutes = models.PositiveIntegerField(
        _("minutes between polls"),
        default=1,
        validators=[MinValueValidator(1), MaxValueValidator(7 * 24 * 60)],
    )

    class Meta(Link.Meta):
        abstract = True

    @property
    def source(self) -> str:
        """What it reads. A version that reads something else starts from the beginning."""
        return str(getattr(self, "address", ""))

    def poll(self, turn: "Turn") -> None:
        raise NotImplementedError


class PolledFeed(Feed, Polled):
    class Meta(Link.Meta):
        abstract = True
