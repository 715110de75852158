"""Which pieces of an order name its drugs, and how sure that reading is."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from knowledge.drugs.names.amounts import Measure
from knowledge.drugs.names.index import Entry
from knowledge.drugs.names.pieces import Piece
from knowledge.drugs.names.shipped import HERBAL, PATENT
from knowledge.drugs.names.words import Role, ids_under
from knowledge.drugs.orders import Confidence, Ingredient
from knowledge.text.folding import is_han

CARRIERS = frozenset(
    {"sodium_chloride", "dextrose", "lactated_ringer_s", "ringer_s_solution", "water_for_injection"}
)
# Beside a name, these make it another substance: 苯酰甲硝唑 is not 甲硝唑.
_CHEMICAL = re.compile(
    "[去甲乙丙丁戊异左右旋双羟氢氧氯氟溴碘硝硫磷氨苯酰脱环伪胺酮醇酚苷素碱酸肽酶龙烷]{1,3}"
)
OTHER_SUBSTANCE = re.compile(
    r"antibod|antitox|immune|fab\b|antagonist|inhibitor|oxidase|拮抗|抗体|抑制"
)
_NOT_GIVEN = re.compile(
    r"placebo|diluent|allerg|^(?:or|not|stop\w*|hold|without)$|安慰剂|溶剂|过敏|停|或|禁"
)
_DIRECTIONS = (Role.AMOUNT, Role.FREQUENCY, Role.DOSE, Role.AS_NEEDED)
_BLENDS = {
    "insulins",
    "pancreatin",
    "multivitamins",
    "artificial_tears",
}  # One ingredient, with several numbers.
_RAW_FORMS = ("饮片", "配方颗粒", "免煎颗粒", "粉")


def is_herb(ingredient: Ingredient) -> bool:
    return HERBAL in ingredient.classes and PATENT not in ingredient.classes


def named(pieces: list[Piece]) -> list[tuple[Piece, Entry]]:
    return [(piece, piece.entry) for piece in pieces if piece.role is Role.NAME and piece.entry]


def settle(pieces: list[Piece]) -> None:
    """Give each piece the role that it has beside its neighbours."""
    has_herb = any(is_herb(part) for _, entry in named(pieces) for part in entry.parts)
    for piece in pieces:
        if piece.role is Role.PROCESS and not has_herb:
            piece.role = Role.UNKNOWN
    for one, other in pairwise(pieces):
        if one.entry and other.entry and _is_salt(other.entry, of=one.entry):
            other.role = Role.SALT
        for name, word in ((one, other), (other, one)):
            if name.role is Role.NAME and word.role is Role.UNKNOWN and _changes(word, name):
                name.role = Role.UNKNOWN  # Its entry stays, to be suggested.
    _drop_wider(pieces)


def _is_salt(metal: Entry, *, of: Entry) -> bool:
    parts = metal.parts or next(iter(metal.rivals), ())
    is_bare = metal.confidence is not Confidence.HIGH or metal.ids == {"sodium_phosphate"}
    salted = ids_under("salted", parts[0].id) if parts and is_bare else frozenset()
    return any(part.keys & salted for part in of.parts)


def _changes(word: Piece, name: Piece) -> bool:
    if not (name.entry and word.touches(name) and is_han(word.text[0])):
        return False
    if name.text == "钙片" and word.end == name.start and len(word.text) > 2:
        return True  # The salt and the form of a drug that was not read: 阿托伐他丁钙片.
    is_short_herb = len(name.text) < 3 and any(map(is_herb, name.entry.parts))
    return is_short_herb or len(name.text) == 1 or bool(_CHEMICAL.fullmatch(word.text))


def _drop_wider(pieces: list[Piece]) -> None:
    """In "insulin (Lantus)" the first word only says what the second is.

    So does a doubtful brand beside the generic name that it is thought to stand for.
    """
    found = named(pieces)
    above = {id_ for _, entry in found for part in entry.parts for id_ in part.classes}
    sure = {id_ for _, entry in found if entry.confidence is Confidence.HIGH for id_ in entry.ids}
    for piece, entry in found:
        is_said = entry.ids <= above or (entry.confidence is Confidence.LOW and entry.ids <= sure)
        if entry.confidence is not Confidence.HIGH and entry.parts and is_said:
            piece.role = Role.FILLER


def confidence_of(pieces: list[Piece], ingredients: tuple[Ingredient, ...]) -> Confidence:
    doubts = {entry.confidence for _, entry in named(pieces)}
    doubts.update(_unexplained(pieces), _disagreements(pieces))
    if not ingredients or _is_partly_split(pieces, ingredients):
        return Confidence.LOW
    return next((c for c in (Confidence.LOW, Confidence.MEDIUM) if c in doubts), Confidence.HIGH)


def _unexplained(pieces: list[Piece]) -> Iterator[Confidence]:
    """A stray word in the directions is a doubt. One that could be another drug is a failure."""
    first = next((piece for piece, _ in named(pieces)), None)
    is_name = True
    for at, piece in enumerate(pieces):
        if first and piece.start > first.start and not piece.is_aside:
            is_name = is_name and piece.role not in _DIRECTIONS
        if piece.role is not Role.UNKNOWN:
            continue
        before, after = pieces[at - 1] if at else piece, pieces[at + 1 : at + 3]
        is_glossed = bool(first and first.is_aside and piece.start < first.start and at == 0)
        is_joined = Role.JOIN in (before.role, *(each.role for each in after[:1]))
        is_measured = any(p.amount and p.amount.measure is Measure.MASS for p in after[:1])
        is_open = not (piece.is_aside or is_glossed) and (is_name or is_measured)
        is_other = OTHER_SUBSTANCE.search(piece.text) or _NOT_GIVEN.search(piece.text)
        yield Confidence.LOW if is_open or is_joined or is_other else Confidence.MEDIUM


def _disagreements(pieces: list[Piece]) -> Iterator[Confidence]:
    """A name in brackets should say the same as the one before it."""
    for (one, first), (other, second) in pairwise(named(pieces)):
        is_gloss = other.is_aside and not one.is_aside and other.start - one.end < 12
        if is_gloss and not first.ids & second.ids and not second.ids & CARRIERS:
            yield Confidence.LOW


def _is_partly_split(pieces: list[Piece], ingredients: tuple[Ingredient, ...]) -> bool:
    roles = {piece.role for piece in pieces}
    if Role.COMPOUND in roles or pieces[0].role is Role.DEVICE:
        return True
    if any(_is_one_name(one, other) for one, other in pairwise(pieces)):
        return True
    if _is_ester(pieces) or _is_left_open(pieces):
        return True
    if any(map(is_herb, ingredients)):  # 桂枝茯苓丸 has five herbs, and 当归片 is a product.
        head = list(takewhile(lambda piece: piece.role is not Role.AMOUNT, pieces))
        forms = {p.text for p in head if p.role is Role.FORM and not p.text.isascii()}
        return bool(forms.difference(_RAW_FORMS)) or (len(head) > 1 and head[-1].text == "酒")
    return len(ingredients) == 1 and not ingredients[0].keys & _BLENDS and _has_two(pieces)


def _is_one_name(one: Piece, other: Piece) -> bool:
    """Chinese joins the drugs of a compound with no sign, but not a product, a herb or a metal.

    Nor does it put an acid first, unless the two make one salt.
    """
    if not (
        one.role is other.role is Role.NAME and one.entry and other.entry and one.touches(other)
    ):
        return False
    parts = (*one.entry.parts, *other.entry.parts)
    is_mixed = len(set(map(is_herb, parts))) > 1 or any(PATENT in part.classes for part in parts)
    return is_mixed or 1 in (len(one.text), len(other.text)) or one.text.endswith("酸")


def _is_ester(pieces: list[Piece]) -> bool:
    """The ester of an acid is another substance: 烟酸酯 is not 烟酸."""
    return any(
        one.role is Role.NAME and one.text.endswith("酸") and other.text == "酯"
        for one, other in pairwise(pieces)
    )


def _is_left_open(pieces: list[Piece]) -> bool:
    """The name goes on to a part that it does not give: "Zorbex Plus", or "lisinopril/" cut off."""
    for at, (one, other) in enumerate(pairwise(pieces), 2):
        if other.role is Role.JOIN and one.role in (Role.NAME, Role.SALT):
            is_named = any(piece.role is Role.NAME for piece in pieces[at:])
            if not is_named and (at == len(pieces) or other.text in ("plus", "+", "&", "and")):
                return True
    return False


def _has_two(pieces: list[Piece]) -> bool:
    """Strengths: 80/12.5 mg, or 80 mg/12.5 mg."""
    masses = [bool(p.amount and p.amount.measure is Measure.MASS) for p in pieces]
    return any(p.amount and p.amount.several for p in pieces) or any(
        masses[at - 1] and pieces[at].text in "/+" and masses[at + 1]
        for at in range(1, len(pieces) - 1)
    )
