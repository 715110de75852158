import socket
from itertools import count

import pytest
from hypothesis import HealthCheck, given
from hypothesis import settings as examples
from hypothesis import strategies as st

from governance.audit.models import Act
from portal.signin import tokens
from portal.signin.limits import SHARES, Limiter, TooMany
from tests.portal.signin.conftest import details, sign_in, signed_in
from tests.portal.signin.test_tokens import call

people = count()


def passes(limiter, who):
    try:
        limiter.count("api", who)
    except TooMany:
        return False
    return True


@examples(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(1, 1200), st.integers(1, 4), st.randoms(use_true_random=True))
def test_processes_together_hold_the_limit(settings, limit, processes, random):
    settings.RATE_LIMITS = {"api": limit}
    limiters, who = [Limiter() for _ in range(processes)], next(people)
    passed = [passes(random.choice(limiters), who) for _ in range(limit + 50)]
    assert sum(passed) <= limit
    assert passed.index(False) >= limit - (processes - 1) * (limit // SHARES)


def test_without_redis_each_process_holds_it_and_asks_seldom(settings, monkeypatch):
    asked = []
    connect = socket.socket.connect
    monkeypatch.setattr(socket.socket, "connect", lambda *to: asked.append(1) or connect(*to))
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        settings.REDIS_URL = f"redis://127.0.0.1:{unheard.getsockname()[1]}"
        settings.RATE_LIMITS, limiter = {"api": 3}, Limiter()
        assert [passes(limiter, 1) for _ in range(5)] == [True] * 3 + [False] * 2
    assert len(asked) == 1


def test_a_persons_tokens_share_one_limit_which_says_when_it_ends(doctor, nurse, settings, clock):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"api": 2}
    clock.wait(100 - clock() % 60)
    one, two, hers = (tokens.issue(each, name="t", by=each) for each in (doctor, doctor, nurse))
    replies = [call(secret) for secret in (one, two, one, two, one, hers)]
    assert [reply.status_code for reply in replies] == [200, 200, 429, 429, 429, 200]
    assert (replies[2]["Retry-After"], replies[2].json()["code"]) == ("20", "rate_limit")
    assert details(Act.REFUSED) == [{"code": "rate_limit"}]
    assert signed_in(doctor).get("/account/").status_code == 200
    clock.wait(20)
    assert call(one).status_code == 200


@pytest.mark.parametrize("what", ["pages", "sign-ins", "false tokens"])
def test_the_other_limits(what, doctor, settings, client):
    settings.RATE_LIMITS = dict.fromkeys(settings.RATE_LIMITS, 2)
    hers = signed_in(doctor)
    ask = {
        "pages": lambda _: hers.get("/account/"),
        "sign-ins": lambda number: sign_in(client, f"name{number}"),
        "false tokens": lambda number: call(f"cs_{number}"),
    }[what]
    *allowed, refused = map(ask, range(3))
    assert [reply.status_code == 429 for reply in (*allowed, refused)] == [False, False, True]
    assert f"Try again in {refused['Retry-After']} second" in refused.text
    assert call(tokens.issue(doctor, name="t", by=doctor)).status_code == 200
