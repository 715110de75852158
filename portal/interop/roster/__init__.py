"""Staff, teams and whose patient is whose, as the hospital's systems say."""

from portal.interop.roster.care import Placement, end_lapsed, place
from portal.interop.roster.people import Staff, enrol, person_called
from portal.interop.roster.teams import Team, staff

__all__ = ["Placement", "Staff", "Team", "end_lapsed", "enrol", "person_called", "place", "staff"]
