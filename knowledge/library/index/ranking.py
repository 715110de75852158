"""The one statement of a search: pgvector scores the nominees, and the best are loaded."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import psycopg
from django.db import DEFAULT_DB_ALIAS, connections

from governance import statements
from governance.accounts.models import User
from knowledge.library.index.catalogue import STAMP, Catalogue
from knowledge.library.index.nominating import Nominee
from knowledge.library.index.spaces import Vectors, as_halfvecs
from knowledge.library.models import Passage

FIELDS = [field.attname for field in Passage._meta.concrete_fields]
# The stamp and the care teams are read in the same snapshot as the passages. If they are what the
# nominees were chosen under, so is every approval and audience. A passage with no vector is taken
# to mean as much as its words have earned. LIMIT 1 keeps each join a look-up.
RANK = f"""
    SELECT checked.*, best.* FROM (
        SELECT {STAMP}, {{teams}}
    ) checked LEFT JOIN (
        SELECT n.words + n.of_meaning * coalesce(v.meaning, n.words), v.meaning, n.place,
               {", ".join(f"p.{name}" for name in FIELDS)}
        FROM unnest(%(ids)s::uuid[], %(words)s::float8[], %(shares)s::float8[])
            WITH ORDINALITY n(id, words, of_meaning, place)
        CROSS JOIN LATERAL (SELECT * FROM library_passage WHERE id = n.id LIMIT 1) p
        LEFT JOIN LATERAL (
            SELECT -(value <#> %(vector)s::halfvec) AS meaning FROM library_vector
            WHERE space_id = %(space)s AND digest = p.digest LIMIT 1
        ) v ON true
        ORDER BY 1 DESC, p.digest, p.id LIMIT %(limit)s
    ) best ON true
"""
TEAMS = """array_to_string(ARRAY(
    SELECT t.id FROM access_careteam t JOIN accounts_user_groups g USING (group_id)
    WHERE g.user_id = %(user)s ORDER BY t.id), ' ')"""
WITH_TEAMS, WITHOUT_TEAMS = RANK.format(teams=TEAMS), RANK.format(teams="''")


class Scored(NamedTuple):
    passage: Passage
    score: float
    meaning: float | None  # A cosine.
    nominee: Nominee


def rank(
    catalogue: Catalogue, nominees: Sequence[Nominee], vector: Vectors | None, limit: int, by: User
) -> tuple[str, tuple[int, ...], list[Scored]]:
    """The library's stamp, this person's care teams if they matter, and the best nominees."""
    values = {
        "organisation": catalogue.organisation_id,
        "user": by.pk,
        "ids": _array([nominee.passage.hex() for nominee in nominees]),
        "words": _array([f"{nominee.words:.6f}" for nominee in nominees]),
        "shares": _array([f"{nominee.of_meaning:.6f}" for nominee in nominees]),
        "space": catalogue.space.id if catalogue.space and vector is not None else None,
        "vector": None if vector is None else _Halfvec(as_halfvecs(vector[None])[0]),
        "limit": limit,
    }
    sql = WITH_TEAMS if catalogue.has_restricted else WITHOUT_TEAMS
    database = connections[DEFAULT_DB_ALIAS]
    with database.wrap_database_errors:
        cursor = statements.cursor_for(sql, database)
        if not cursor.pgresult:
            cursor.adapters.register_dumper(_Halfvec, _AsItIs)
        found = cursor.execute(sql, values, prepare=True, binary=True).fetchall()
    stamp, teams = found[0][:2]
    best = [
        Scored(_passage(row[5:], catalogue), row[2], row[3], nominees[row[4] - 1])
        for row in found
        if row[4]
    ]
    best.sort(key=lambda each: (-each.score, each.passage.digest.int, each.passage.id.int))
    return stamp, tuple(map(int, teams.split())), best


def _array(values: list[str]) -> str:
    return f"{{{','.join(values)}}}"


def _passage(values: tuple[Any, ...], catalogue: Catalogue) -> Passage:
    passage = statements.made(Passage, values)
    Passage.document.field.set_cached_value(passage, catalogue.documents[passage.document_id])
    return passage


class _Halfvec(bytes):
    pass


class _AsItIs(psycopg.adapt.Dumper):
    """With no type of its own, a parameter takes the one that the statement casts it to."""

    format = psycopg.pq.Format.BINARY

    def dump(self, obj: bytes) -> bytes:
        return obj
