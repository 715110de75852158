"""Changes to who may open which chart."""

from governance.access.actions.emergencies import open_in_emergency, review_emergency
from governance.access.actions.merges import pass_on
from governance.access.actions.passes import (
    end,
    grant_by_name,
    invite,
    lift,
    open_for_prescription,
    restrict,
)
from governance.access.actions.teams import (
    care_team_of,
    create_care_team,
    describe,
    end_care,
    entrust,
    hand_over,
    set_members,
    take_from,
)

__all__ = [
    "care_team_of",
    "create_care_team",
    "describe",
    "end",
    "end_care",
    "entrust",
    "grant_by_name",
    "hand_over",
    "invite",
    "lift",
    "open_for_prescription",
    "open_in_emergency",
    "pass_on",
    "restrict",
    "review_emergency",
    "set_members",
    "take_from",
]
