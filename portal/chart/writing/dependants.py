"""Facts found inside another, such as a note's allergies, follow that other's versions."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace

from knowledge.facts import Kind
from portal.chart.entries import Address, Entry, withdrawal
from portal.chart.rows import note_data
from portal.chart.writing.versions import Change, Head, heads_inside


def following(changes: Collection[Change]) -> Iterator[Change]:
    revised = [change.fact_id for change in changes if change.head]
    heads = defaultdict(list)
    for head in heads_inside(revised):
        heads[head.found_in].append(head)
    for change in changes:
        if change.entry.dependants or change.fact_id in heads:
            yield from _following(change, heads[change.fact_id])


def _following(whole: Change, heads: list[Head]) -> Iterator[Change]:
    left = {(head.patient_id, head.address.identifier): head for head in heads}
    for entry in whole.entry.dependants:
        change = Change(_inside(whole.entry, entry), whole.patient_id, found_in=whole.fact_id)
        change.data |= note_data(whole.fact_id, whole.version, entry.fact.extracted_from)
        if head := left.pop((whole.patient_id, change.entry.address.identifier), None):
            change.follow(head)
        # An unconfirmed extract is written again even if unchanged, to point at the new words.
        if not (head and change.is_repeat and (head.is_confirmed or not entry.fact.extracted_from)):
            yield change
    # What a clinician has confirmed stands on their word, whatever becomes of the note.
    for head in left.values():
        if not (head.is_confirmed or head.age.is_withdrawn):
            gone = replace(withdrawal(head.kind), address=head.address, where=whole.entry.where)
            yield Change(gone, head.patient_id, found_in=whole.fact_id).follow(head)


def _inside(whole: Entry, part: Entry) -> Entry:
    issuer, identifier = whole.address
    is_extract = bool(part.fact.extracted_from)
    own, its = part.fact.at, whole.fact.at
    # A value that a note gives for another day may be another encounter's, and is placed by time.
    encounter = "" if is_extract and own and its and own.day != its.day else whole.encounter
    return replace(
        part,
        address=Address(issuer, identifier + part.address.identifier[:200]),
        aliases=(identifier, *whole.aliases) if is_extract else (),  # So replaced with its note.
        where=whole.where,
        encounter=identifier if whole.fact.kind is Kind.ENCOUNTER else encounter,
    )
