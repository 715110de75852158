"""What a word can be in a clinical sentence, and the light that it can cast on its neighbours."""

from enum import IntFlag, StrEnum, auto
from functools import lru_cache
from typing import TYPE_CHECKING


class Role(StrEnum):
    # The kinds of concept.
    DRUG = auto()
    TEST = auto()
    DISEASE = auto()
    FINDING = auto()
    PROCEDURE = auto()
    SITE = auto()
    ROUTE = auto()
    FREQUENCY = auto()
    # Whatever else says something.
    AMOUNT = auto()
    DATE = auto()
    SIDE = auto()
    QUALITY = auto()  # Low, rose, improved, stopped: always said of something.
    EVENT = auto()  # Admission, discharge, transfer, death.
    ATTESTATION = auto()  # Signature, consent.
    NOUN = auto()
    WORD = auto()
    UNKNOWN = auto()  # In no table: one Latin word, or a run of other letters.
    # What says nothing by itself.
    CUE = auto()
    COPULA = auto()
    LINK = auto()
    COLON = auto()
    FILLER = auto()
    # What parts one phrase from the next.
    VERB = auto()
    AND = auto()
    OR = auto()
    BREAK = auto()
    COMMA = auto()
    SEMICOLON = auto()


SEPARATORS = frozenset({Role.VERB, Role.AND, Role.OR, Role.BREAK, Role.COMMA, Role.SEMICOLON})
CONTENT = frozenset(Role) - SEPARATORS - {Role.CUE, Role.COPULA, Role.LINK, Role.COLON, Role.FILLER}
MEASURED = frozenset({Role.DRUG, Role.TEST})
AILMENTS = frozenset({Role.DISEASE, Role.FINDING})
NAMED = MEASURED | AILMENTS | {Role.PROCEDURE}
HEADS = NAMED | {Role.SITE, Role.NOUN, Role.UNKNOWN}
ATTRIBUTES = frozenset({Role.AMOUNT, Role.QUALITY, Role.ROUTE, Role.FREQUENCY})


class Mood(IntFlag):
    PLAIN = 0
    NEGATED = auto()
    UNCLEAR = auto()  # The cough of 无发热，咳嗽, which people mean both ways.
    UNRECORDED = auto()
    DOUBTED = auto()
    LIKENED = auto()  # "Consistent with", which is as true of what is certain.
    CONDITIONAL = auto()  # Watched for, prevented, asked about.
    PLANNED = auto()
    PROPOSED = auto()  # Planned, and close enough to the cue to be the advice itself.
    INTENDED = auto()  # "The plan was to…", which is true whether or not it was then done.
    REPORTED = auto()  # A fact, though it sounds like advice: booked, pending, "his stent".
    ORDERED = auto()  # A drug that is ordered is prescribed, though not yet shown to be given.
    DONE = auto()
    NARRATED = auto()  # In a sentence that tells of the past.
    PAST = auto()
    CURRENT = auto()
    STARTED = auto()
    SWITCHED = auto()
    REPLACED = auto()
    ENDED = auto()
    ALLERGEN = auto()
    RELATIVE = auto()
    SELF = auto()

    # The library works these out in Python each time, which was a tenth of the checker's time.
    if not TYPE_CHECKING:
        __and__ = lru_cache(2**14)(IntFlag.__and__)
        __or__ = lru_cache(2**14)(IntFlag.__or__)
        __invert__ = lru_cache(2**14)(IntFlag.__invert__)
        __contains__ = lru_cache(2**14)(IntFlag.__contains__)


class Reach(StrEnum):
    NONE = ""
    NEXT = auto()  # One word: 不规则发热 is a fever.
    AHEAD = auto()
    LIST = auto()  # Ahead, and past Chinese commas too.
    BEHIND = auto()
    EITHER = auto()  # Behind where something stands there, else ahead.
    PHRASE = auto()  # Its whole phrase, and on ahead.
