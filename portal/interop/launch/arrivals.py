"""What a record system has been found to say, and the ways in which it may fail to."""

from dataclasses import dataclass

from portal.chart.entries import Address
from portal.interop.launch.models import Door
from portal.signin.lockout import Failure


@dataclass(frozen=True, slots=True)
class Arrival:
    door: Door
    staff_number: str
    patient: list[Address]
    stay: list[Address]  # Empty where it names none.


class BadLaunch(Failure):
    """With `door`, the link itself needs mending, and its page in the admin says so."""

    status = 400

    def __init__(self, message: object, door: Door | None = None) -> None:
        super().__init__(str(message), code="launch", counts=False)
        self.door = door
