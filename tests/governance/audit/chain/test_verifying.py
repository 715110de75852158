import shutil
from contextlib import contextmanager

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from governance.audit import actions as audit
from governance.audit.chain import seal, verify, verifying
from governance.audit.chain.damage import Damage, Kind, at_event
from governance.audit.models import Act, Event, Link
from governance.audit.vouchers import VOUCHED
from tests.trail import tamper

LENGTH = 9
COLUMNS = ", ".join((*VOUCHED, "voucher"))
COPY = f"INSERT INTO audit_event ({COLUMNS}) SELECT {COLUMNS} FROM audit_event WHERE id = %(id)s"
EDITS = [
    "actor_id = 0",
    *("at = at + interval '1 microsecond'", "at = 'infinity'", "act = 'signed_in'", "voucher = ''"),
    *(f"{whose}_id = gen_random_uuid()" for whose in ("organisation", "patient")),
    *("target_type = 'x'", "target_id = ' '", "detail = '{\"count\": 1}'", "detail = 'null'"),
    *(
        f"{text} = 'x'"
        for text in ["account", "deployment", "basis", "purpose", "channel", "address"]
    ),
]
places = st.integers(1, LENGTH)
quick = settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.fixture
def ids(act, monkeypatch):
    """By position, with a checkpoint at every third. It is read in several batches."""
    monkeypatch.setattr(verifying, "BATCH", 4)
    for _ in range(3):
        act(3)
        seal()
    return dict(Link.objects.values_list("position", "event_id"))


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def damage_after(*statements, **values):
    with undone():
        tamper(*statements, **values)
        return verify().damage


def test_an_untouched_trail_is_intact(ids, act):
    act(2)
    steps = []
    report = verify(lambda *step: steps.append(step))
    assert (report.damage, report.sealed, report.waiting) == (None, LENGTH, 2)
    assert report.checkpoint.position == LENGTH
    assert steps == [(4, 9), (8, 9), (9, 9)]


@quick
@given(st.dictionaries(places, st.sampled_from(EDITS), min_size=1, max_size=3))
def test_the_first_edit_is_named(ids, edits):
    updates = [f"UPDATE audit_event SET {edit} WHERE id = {ids[at]}" for at, edit in edits.items()]
    assert damage_after(*updates) == at_event(Kind.CHANGED, min(edits), ids[min(edits)])


def test_every_column_is_covered(ids):
    assert {edit.split()[0] for edit in EDITS} == {f.column for f in Event._meta.fields} - {"id"}
    for edit in EDITS:
        found = damage_after(f"UPDATE audit_event SET {edit} WHERE id = {ids[5]}")
        assert found == at_event(Kind.CHANGED, 5, ids[5])


@quick
@given(places, st.sampled_from(["event", "link", "both", "both, and the gap closed"]))
def test_a_deletion_is_named(ids, at, what):
    statements = {
        "event": [event := f"DELETE FROM audit_event WHERE id = {ids[at]}"],
        "link": [link := f"DELETE FROM audit_link WHERE position = {at}"],
        "both": [event, link],
        "both, and the gap closed": [
            *(event, link, f"UPDATE audit_link SET position = -position WHERE position > {at}"),
            "UPDATE audit_link SET position = -position - 1 WHERE position < 0",
        ],
    }
    assert damage_after(*statements[what]).position == at


@quick
@given(st.lists(places, min_size=2, max_size=2, unique=True), st.booleans())
def test_a_reordering_is_named(ids, pair, of_links):
    table, key = ("audit_link", "position") if of_links else ("audit_event", "id")
    one, other = pair if of_links else (ids[at] for at in pair)
    moves = [(one, -1), (other, one), (-1, other)]
    swap = [f"UPDATE {table} SET {key} = {new} WHERE {key} = {old}" for old, new in moves]
    found = damage_after(*swap)
    assert (found.kind, found.position) == (Kind.CHANGED, min(pair))


@quick
@given(places, st.booleans(), st.booleans(), st.booleans())
def test_an_insertion_is_named_even_once_sealed(
    ids, checkpoint_folder, settings, at, is_altered, triggers, is_sealed
):
    insert = COPY.replace("detail, voucher FROM", "'[]', voucher FROM")
    with undone():
        tamper(insert if is_altered else COPY, triggers=triggers, id=ids[at])
        if is_sealed:
            settings.AUDIT_CHECKPOINTS = checkpoint_folder / "of another machine"
            seal()
            settings.AUDIT_CHECKPOINTS = checkpoint_folder
        assert verify().damage == at_event(Kind.INSERTED, LENGTH + 1, Event.objects.latest("id").id)


@quick
@given(places)
def test_a_cut_off_tail_is_named(ids, at):
    cut = f"DELETE FROM audit_link WHERE position >= {at}"
    found = damage_after(cut, f"DELETE FROM audit_event WHERE id >= {ids[at]}")
    assert found == Damage(Kind.CUT_OFF, at)


def test_a_truncation_is_a_cut_at_the_start(ids):
    assert damage_after("TRUNCATE audit_event, audit_link CASCADE") == Damage(Kind.CUT_OFF, 1)


def test_a_cut_still_shows_when_the_chain_has_grown_past_it(ids, act):
    tamper(
        "DELETE FROM audit_link WHERE position > 7", f"DELETE FROM audit_event WHERE id > {ids[7]}"
    )
    for _ in range(2):
        act(5)
        seal()
    assert verify().damage == Damage(Kind.CUT_OFF, 8)


def test_the_sealer_cannot_be_made_to_bless_a_rewritten_past(ids):
    tamper(
        f"DELETE FROM audit_link WHERE event_id = {ids[4]}",
        f"DELETE FROM audit_event WHERE id = {ids[4]}",
        "INSERT INTO audit_pending SELECT event_id FROM audit_link WHERE position >= 4",
        "DELETE FROM audit_link WHERE position >= 4",
    )
    assert seal() == 5
    assert verify().damage == Damage(Kind.CUT_OFF, 4)


def test_a_waiting_event_is_guarded_too(ids, act):
    [new] = act()
    edited = damage_after(f"UPDATE audit_event SET act = 'signed_in' WHERE id = {new}")
    assert edited == at_event(Kind.INSERTED, 10, new)
    backdated = damage_after(f"UPDATE audit_event SET at = at - interval '1 day' WHERE id = {new}")
    assert backdated == edited
    assert damage_after("DELETE FROM audit_pending") == at_event(Kind.INSERTED, 10, new)
    tamper(f"DELETE FROM audit_event WHERE id = {new}")
    for _ in range(2):
        assert verify().damage == at_event(Kind.DELETED, 10, new)
        seal()


def test_a_trail_without_its_checkpoints_is_not_called_intact(ids, checkpoint_folder):
    shutil.rmtree(checkpoint_folder)
    assert verify().damage.kind == Kind.NO_CHECKPOINTS


def test_a_new_key_signs_while_the_old_still_verifies(ids, act, settings):
    [old] = settings.AUDIT_KEYS
    settings.AUDIT_KEYS = ["new", old]
    [new] = act()
    seal()
    assert verify().damage is None
    settings.AUDIT_KEYS = [old]
    assert verify().damage == at_event(Kind.UNKNOWN_KEY, 10, new)


texts = st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=4)
leaves = st.none() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | texts
values = st.recursive(
    leaves, lambda each: st.tuples(each) | st.dictionaries(texts, each), max_leaves=4
)


@quick
@given(st.lists(values))
def test_no_detail_raises_a_false_alarm(act, hospital, detail):
    audit.record(Act.REFUSED, by=hospital, detail=detail, odd={1: [1e16, 1e300, -0.0, Act.REFUSED]})
    seal()
    assert verify().damage is None
