"""What a backup holds, in the order of its entries."""

from datetime import datetime
from typing import Literal
from uuid import UUID

from pydantic import BaseModel

LABEL = "backup.json"
KEYS = "keys.json"
CHECKPOINTS = "checkpoints/"
SCHEMA = "schema.json"
FILES = "files/"
TABLES = "tables/"

FORMAT = 1

Migration = tuple[str, str]
Reason = Literal["asked", "upgrade", "restore"]


class Label(BaseModel):
    """Every format is to begin with these."""

    format: int
    version: str
    id: UUID
    at: datetime


class Keys(BaseModel):
    secret: list[str]  # In each list, the one in use comes first.
    audit: list[str]
    generated: dict[str, str]  # The rest of `secrets/`.
    named: dict[str, str]


class Table(BaseModel):
    columns: list[str]
    counters: dict[str, int]  # The last number given out, for each column that counts.


class Schema(BaseModel):
    migrations: set[Migration]
    tables: dict[str, Table]
