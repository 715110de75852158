"""What names a person, and where it stands in a text."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    NAME = "NAME"
    ID = "ID"
    PHONE = "PHONE"
    EMAIL = "EMAIL"
    ADDRESS = "ADDRESS"
    BIRTH = "BIRTH"  # As a known identifier, an ISO date.


@dataclass(frozen=True, slots=True)
class Identifier:
    kind: Kind
    text: str
    is_whole_only: bool = False  # A name whose parts alone say nothing, as in a list of all staff.


class Found(NamedTuple):
    start: int
    end: int
    kind: Kind
