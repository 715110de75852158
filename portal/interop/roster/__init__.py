"""Staff, teams and whose patient is whose, as the hospital's systems say."""

from portal.interop.roster.care import Placement, is_placed, place
from portal.interop.roster.ending import end_lapsed, release
from portal.interop.roster.people import Staff, enrol, person_called
from portal.interop.roster.teams import Team, staff

__all__ = [
    "Placement",
    "Staff",
    "Team",
    "end_lapsed",
    "enrol",
    "is_placed",
    "person_called",
    "place",
    "release",
    "staff",
]
