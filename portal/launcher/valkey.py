"""The embedded Valkey. It saves nothing: PostgreSQL is the truth."""

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from portal.config.home import secret
from portal.launcher.crew import Crew, Program
from portal.launcher.installs import VALKEY, installed
from portal.launcher.ports import LOOPBACK


def url(port: int) -> str:
    return f"redis://:{secret('valkey')}@{LOOPBACK}:{port}/0"


def program(port: int, crew: Crew) -> Program:
    server = installed(VALKEY) / "valkey-server"
    config = crew.folder / "valkey.conf"  # Not the command line, which every user can read.
    lines = [f"bind {LOOPBACK}", f"port {port}", f'requirepass "{secret("valkey")}"', 'save ""']

    def prepare() -> None:
        config.write_text("\n".join(lines))

    return Program(
        "valkey",
        [server, config],
        answers=lambda: not fault(url(port)),
        env={"LC_ALL": "C"},
        prepare=prepare,
    )


def fault(address: str) -> str:
    """Why the Redis server at this address does not answer; empty if it does."""
    once = Retry(NoBackoff(), 0)
    try:
        with Redis.from_url(
            address, socket_connect_timeout=3, socket_timeout=3, retry=once
        ) as client:
            client.ping()
    except (RedisError, ValueError) as error:
        return str(error)
    return ""
