"""PostgreSQL and Redis for this data folder: embedded, unless the environment names a server."""

import os
from typing import Self

from portal.launcher import postgres, valkey
from portal.launcher.crew import Crew


class Embedded(Crew):
    """Entering names the addresses, which Django's settings need. Starting can come later."""

    def __init__(self) -> None:
        super().__init__("services")
        self._ports: dict[str, int] = {}
        self.variables: list[str] = []  # Those that were not set, and now name ours.

    def __enter__(self) -> Self:
        super().__enter__()
        for variable, name, url in (
            ("DATABASE_URL", "postgres", postgres.url),
            ("REDIS_URL", "valkey", valkey.url),
        ):
            if not os.environ.get(variable):
                self._ports[name] = self.port(name)
                os.environ[variable] = url(self._ports[name])
                self.variables.append(variable)
        return self

    def start_database(self, *, durable: bool = True) -> None:
        if port := self._ports.get("postgres"):
            self.start(postgres.program(port, durable=durable))

    def start_redis(self) -> None:
        if port := self._ports.get("valkey"):
            self.start(valkey.program(port, self))
