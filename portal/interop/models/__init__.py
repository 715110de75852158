from portal.interop.models.lines import Line, Parked
from portal.interop.models.links import Feed, Link, LinkFault, Polled, PolledFeed
from portal.interop.models.roster import Member, Posting, Unit

__all__ = [
    "Feed",
    "Line",
    "Link",
    "LinkFault",
    "Member",
    "Parked",
    "Polled",
    "PolledFeed",
    "Posting",
    "Unit",
]
