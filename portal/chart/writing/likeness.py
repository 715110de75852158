"""Whether two systems tell of one and the same thing, and whether the second tells more.

No database here.
"""

from dataclasses import replace
from hashlib import blake2b

from knowledge.facts import Fact, Flag, Kind, Status
from knowledge.terms.table import concept_of
from knowledge.text.folding import fold
from portal.chart.entries import Age, Entry, Stamp

_BY_NUMBER = "Encounter?identifier="
_CRITICAL = (Flag.CRITICAL, Flag.CRITICAL_HIGH, Flag.CRITICAL_LOW)
_GOING_ON = (Status.PENDING, Status.ACTIVE, Status.UNKNOWN)
_RESULTS = (Kind.OBSERVATION, Kind.REPORT)


def likeness(new: Entry, old: Entry) -> int:
    """Zero for two things. Of several that `new` may be, it is the one with the highest."""
    ours, theirs = new.fact, old.fact
    if ours.kind is not theirs.kind:
        return 0
    if ours.kind is Kind.ENCOUNTER:
        return _as_stays(new, old)
    if not (ours.at and theirs.at) or minute_of(ours) != minute_of(theirs):
        return 0
    if ours.kind is not Kind.OBSERVATION and not _is_one_use(ours, theirs):
        return 0
    is_named_alike = _has_one_name(ours, theirs)
    if _value(ours) == _value(theirs):
        return 3 if is_named_alike else 2 * _is_one_concept(ours, theirs)
    is_revised = _age(old).precedes(_age(new)) or _age(new).precedes(_age(old))
    return is_named_alike and is_revised and ours.at.precision == "minute"


def minute_of(fact: Fact) -> int:
    return int(fact.at.time.timestamp() // 60) if fact.at else 0


def tells_more(new: Entry, old: Entry) -> bool:
    """Of two that are alike. Other wording is not more, so what cites `old` stays current."""
    ours, theirs = new.fact, old.fact
    if _age(new).precedes(_age(old)):
        return False
    is_further = ours.status is not theirs.status and (
        theirs.status is Status.UNKNOWN
        or (theirs.status in _GOING_ON and ours.status not in _GOING_ON)
    )
    return bool(
        (_age(old).precedes(_age(new)) and (is_further or not says_the_same(new, old)))
        or is_further
        or (ours.flag and not theirs.flag)
        or (ours.flag in _CRITICAL and theirs.flag not in _CRITICAL)
        or (ours.until and not theirs.until)
        or (ours.kind in (Kind.NOTE, Kind.REPORT) and len(ours.text) > len(theirs.text) + 2)
        or set(new.closes) - set(old.closes)
    )


def says_the_same(new: Entry, old: Entry) -> bool:
    """As when a correction has already come by the other way."""
    if new.is_withdrawn or old.is_withdrawn:
        return new.is_withdrawn == old.is_withdrawn
    ours, theirs = new.fact, old.fact
    return (
        ours.kind in _RESULTS
        and likeness(new, old) > 1
        and (ours.status, ours.flag) == (theirs.status, theirs.flag)
        and _unit(ours) == _unit(theirs)
        and (bool(ours.quantity or ours.parts) or fold(ours.text) == fold(theirs.text))
    )


def gist_of(entry: Entry) -> str:
    """Of a result or a medicine. A sender that rewords its old value has corrected nothing."""
    fact = entry.fact
    if entry.is_withdrawn or fact.kind not in (*_RESULTS, Kind.MEDICINE):
        return ""
    use = fact.route, fact.frequency, fact.as_needed, fact.until and fact.until.time.timestamp()
    said = _value(fact), _unit(fact), fact.text, fact.status, fact.flag, minute_of(fact), use
    return blake2b(repr((fact.name, said)).encode(), digest_size=16).hexdigest()


def completed(new: Entry, old: Entry) -> Entry:
    """Links by either system's names still lead to it, and the same value keeps its warnings."""
    ours, theirs = new.fact, old.fact
    if not new.is_withdrawn and ours.kind is Kind.OBSERVATION and likeness(new, old) > 1:
        is_weaker = theirs.flag in _CRITICAL and ours.flag not in _CRITICAL
        ours = replace(ours, flag=theirs.flag if is_weaker else ours.flag or theirs.flag)
        if ours.low is None and ours.high is None and _unit(ours) == _unit(theirs):
            ours = replace(ours, low=theirs.low, high=theirs.high)
    return replace(
        new,
        fact=ours,
        aliases=tuple(dict.fromkeys([*new.aliases, old.address.identifier, *old.aliases])),
        closes=tuple(dict.fromkeys([*new.closes, *old.closes])) * (not new.is_withdrawn),
        encounter=new.encounter or old.encounter * (not new.is_withdrawn),
    )


def _age(entry: Entry) -> Age:
    """One system's stamps say nothing about another's."""
    return Age.of(entry)._replace(stamp=Stamp())


def _value(fact: Fact) -> object:
    quantities = (each for each in (fact.quantity, *(p.quantity for p in fact.parts)) if each)
    numbers = sorted((each.comparator, each.value) for each in quantities)
    return numbers or fold(fact.text[:200]).strip(". 。")


def _unit(fact: Fact) -> str:
    return fold(fact.quantity.unit).replace("*", "^") if fact.quantity else ""


def _has_one_name(ours: Fact, theirs: Fact) -> bool:
    return fold(ours.name) == fold(theirs.name) or any(
        one.code == other.code and (one.system == other.system or not (one.system and other.system))
        for one in ours.codes
        for other in theirs.codes
    )


def _is_one_concept(ours: Fact, theirs: Fact) -> bool:
    """钾 and Potassium. Only with a number, since half a laboratory's answers are "negative"."""
    if ours.kind is not Kind.OBSERVATION or not (ours.quantity or ours.parts):
        return False
    first, second = (concept_of("test", fact.name, fact.codes) for fact in (ours, theirs))
    return first is not None and first == second


def _is_one_use(ours: Fact, theirs: Fact) -> bool:
    """An order is not its dose, and 5 mg daily is neither 5 g nor 5 mg twice a day."""
    if ours.kind is not Kind.MEDICINE:
        return ours.kind is not Kind.ALLERGY or ours.category == theirs.category
    known = [
        [concept_of(what, getattr(fact, what)) for fact in (ours, theirs)]
        for what in ("route", "frequency")
    ]
    units = {_unit(ours), _unit(theirs)}
    return (
        ours.category == theirs.category
        and all(one == other for one, other in known if one and other)
        and len(units & {"g", "mg", "ug", "μg", "ml", "l"}) < 2
    )


def _as_stays(new: Entry, old: Entry) -> int:
    """By their number. Where one has none, a patient is admitted once in a day."""
    ours, theirs = new.fact, old.fact
    if new.encounter or old.encounter:  # The parts of a stay often carry its number.
        return 0
    first, second = _numbers(new), _numbers(old)
    if shared := first.keys() & second.keys():
        return 3 * any(not (first[n] and second[n]) or bool(first[n] & second[n]) for n in shared)
    if (first and second) or not (ours.at and theirs.at) or ours.category != theirs.category:
        return 0
    return ours.at.day == theirs.at.day if ours.category == "inpatient" else ours.at == theirs.at


def _numbers(stay: Entry) -> dict[str, set[str]]:
    """With the systems that issued each."""
    found: dict[str, set[str]] = {}
    for name in (stay.address.identifier, *stay.aliases):
        if name.startswith(_BY_NUMBER):
            system, _bar, number = name.removeprefix(_BY_NUMBER).rpartition("|")
            found.setdefault(number, set()).update([system] * bool(system))
    return found
