"""What is usual for a person and for their peers, from the four weeks before a day."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from statistics import median_low
from uuid import UUID

from django.db.models import Max, Q

from governance.accounts.models import User
from portal.compliance.models import Tally
from portal.compliance.volume.rule import Usual, busy_day

WINDOW = timedelta(days=28)
FEWEST_PEERS = 3


@dataclass(frozen=True, slots=True)
class Post:
    roles: frozenset[str]
    department_id: int | None


class Baselines:
    """A day that raised an alert is no part of anyone's usual until it has been found justified."""

    def __init__(self, organisation_id: UUID, day: date, measure: str) -> None:
        recent = Tally.objects.filter(
            organisation=organisation_id, measure=measure, day__range=(day - WINDOW, day)
        )
        justified = Q(alert__closure__is_justified=True)
        usual = recent.filter(Q(alert=None) | justified)
        self._earlier: dict[int, list[int]] = defaultdict(list)
        for person_id, count in usual.exclude(day=day).values_list("person", "count"):
            self._earlier[person_id].append(count)
        self._that_day = dict(recent.filter(day=day).values_list("person", "count"))
        self._justified = dict(
            recent.filter(justified).values_list("person").annotate(Max("count"))
        )
        people = User.objects.filter(organisation=organisation_id)
        self._posts = {
            person_id: Post(frozenset(roles), department_id)
            for person_id, roles, department_id in people.values_list("id", "roles", "department")
        }
        self._alike = cache(self._holders_of)

    def of(self, person_id: int) -> Usual:
        peers = [each for each in self._alike(self._posts[person_id]) if each != person_id]
        busy = busy_day([count for peer in peers for count in self._earlier[peer]])
        that_day = [self._that_day[peer] for peer in peers if peer in self._that_day]
        if len(that_day) >= FEWEST_PEERS:  # A day that is busy for everyone is no one's doing.
            busy = max(busy or 0, median_low(that_day))
        return Usual(busy_day(self._earlier[person_id]), busy, self._justified.get(person_id, 0))

    def _holders_of(self, post: Post) -> list[int]:
        """With the same roles; and of the same department, where it has enough of them."""
        at_work = {*self._that_day, *(each for each, counts in self._earlier.items() if counts)}
        alike = [each for each in at_work if self._posts[each].roles == post.roles]
        near = [each for each in alike if self._posts[each] == post]
        return near if len(near) > FEWEST_PEERS else alike
