"""One source, as the rows of its files are read into it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from knowledge.aliases.files import Fault
from knowledge.drugs.rules import Check, Coverage, Reference, Rule, Severity, SourceKind
from knowledge.facts import Text
from knowledge.formulary.contents import Contents, graded

Cells = Mapping[str, str]  # By what each column means. One that the table lacks is empty.
Names = tuple[str, str]


@dataclass(frozen=True, kw_only=True)
class Origin:
    """Which source a table belongs to."""

    slug: str
    title: Text
    kind: SourceKind = SourceKind.DATABASE
    references: tuple[Reference, ...] = ()
    severity: Severity | None = None  # Of every row, where the list itself is the grade.
    group: str = ""  # The ATC group, all of whose pairs this table holds.


@dataclass
class Gathered:
    origin: Origin
    pairs: dict[Names, Severity] = field(default_factory=dict)
    rules: dict[str, Rule] = field(default_factory=dict)
    formulary: set[str] = field(default_factory=set)
    groups: dict[str, set[Names]] = field(default_factory=lambda: defaultdict(set))
    left_out: list[Fault] = field(default_factory=list)
    remarks: list[Fault] = field(default_factory=list)

    def add_pair(self, one: str, other: str, severity: Severity) -> None:
        """A pair that is listed twice keeps its worse grade."""
        if not (one and other):
            raise ValidationError(_("A rule about a pair needs the second drug."))
        pair = (one, other) if one < other else (other, one)
        if (known := self.pairs.setdefault(pair, severity)) is not severity:
            self.pairs[pair] = max(known, severity, key=_weight)
        if self.origin.group:
            self.groups[self.origin.group].add(pair)

    def add_rule(self, rule: Rule) -> None:
        """Its id says what it applies to, so it stays when the grade or the words change."""
        sides = (rule.drugs, rule.others, rule.excluding, rule.routes, rule.other_routes)
        parts = (*map(",".join, sides), *map(str, rule.when), "exception" * rule.is_exception)
        key = "|".join((rule.check, *parts))
        rule = replace(rule, id=key)
        self.rules[key] = _merged(self.rules[key], rule) if key in self.rules else rule

    def contents(self) -> Contents:
        coverage, scope = self._coverage()
        return Contents(
            rules=tuple(self.rules[key] for key in sorted(self.rules)),
            graded=graded(self.pairs),
            formulary=tuple(sorted(self.formulary)),
            coverage=coverage,
            scope=scope,
            references=self.origin.references,
        )

    def _coverage(self) -> tuple[tuple[Coverage, ...], Text | None]:
        members = {group: self._members(listed) for group, listed in sorted(self.groups.items())}
        if not (groups := ", ".join(group for group in members if members[group])):
            return (), None
        coverage = Coverage(
            checks=frozenset({Check.INTERACTION}),
            drugs=frozenset().union(*members.values()),
            partners=frozenset(_names(self.pairs)),
        )
        return (coverage,), Text(
            f"至少一药属于 ATC {groups} 类的药对。其他药对即使两药都在表中，也未覆盖。",
            f"Pairs with at least one drug in ATC group {groups}. Any other pair is not covered, "
            "even where both drugs are in the table.",
        )

    def _members(self, listed: set[Names]) -> set[str]:
        """The drugs that are provably of a group, which its file does not mark.

        The file has every pair of each member. So a drug with a pair that it lacks is no member,
        and that drug's partner in the file must be one.
        """
        outside = _names(pair for pair in self.pairs if pair not in listed)
        partners = {b if a in outside else a for a, b in listed if a in outside or b in outside}
        return partners - outside


@dataclass(frozen=True, kw_only=True)
class Layout:
    """A kind of table. Each column has its headers, the likeliest first."""

    columns: Mapping[str, str]
    required: tuple[str, ...]
    barred: tuple[str, ...] = ()  # With any of these, it is another kind.
    origin: Callable[[str], Origin]  # From the name of the file.
    read: Callable[[Cells, Gathered], None]  # Raises ValidationError for a row that is wrong.
    is_own: bool = False  # People type it, so they are told of a column that was not read.


def _names(pairs: Iterable[Names]) -> set[str]:
    return {name for pair in pairs for name in pair}


def _weight(severity: Severity) -> tuple[int, bool]:
    return severity.rank, severity is not Severity.UNKNOWN


def _merged(one: Rule, other: Rule) -> Rule:
    """Two rows about the same thing: the worse grade, and all that either says."""
    if one == other:
        return one
    return replace(
        one,
        severity=max(one.severity, other.severity, key=_weight),
        text=_joined(one.text, other.text) or one.text,
        population=_joined(one.population, other.population),
        limits=_joined(one.limits, other.limits),
        references=tuple(sorted({*one.references, *other.references}, key=str)),
    )


def _joined(*texts: Text | None) -> Text | None:
    zh = {line for text in texts if text for line in text.zh.splitlines()}
    en = {line for text in texts if text for line in text.en.splitlines()}
    return Text("\n".join(sorted(zh)), "\n".join(sorted(en))) if zh else None
