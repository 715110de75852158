"""What an entry in an allergy list names: a drug, something else, or nothing that can be read."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from knowledge.drugs.context import Allergy
from knowledge.drugs.names import Names, read_order
from knowledge.drugs.orders import Confidence, Ingredient
from knowledge.terms.table import named_in
from knowledge.text.folding import fold

_BETWEEN = re.compile(r"[、，,;。/+\n]|以及|[和及与]|\band\b|(?<=[一-鿿]) +(?=[一-鿿])")
# To deny food allergies says nothing of drugs.
_DENIAL = re.compile(
    r"(?:(?:无|否认)(?:已知)?(?:(?:食物[、及和或]?)?药物(?:[、及和或]?食物)?)?(?:过敏史?)?"
    r"|none(?: known)?|nkd?a|no known(?: (?:food (?:or|and) )?(?:drug|medication|medicine)"
    r"(?: (?:or|and) food)?)?(?: allerg(?:y|ies))?(?: \((?:situation|finding)\))?)[.。]?"
)
_NO_DRUG = re.compile(
    r"花粉|尘?螨虫?|[粉灰]尘|海鲜|海产品|[鱼虾蟹]类?|螃蟹|贝类|鸡?蛋[白清黄类]?|牛奶|乳制品|花生|坚果"
    r"|[大黄]豆|小麦|芒果|菠萝|桃子?|猕猴桃|[牛羊]肉|[猫狗]毛|动物皮?毛|柳絮|霉菌|冷空气|紫外线|乳胶|胶布"
    r"|酒精|金属|蜂毒|食物"
    r"|\b(?:pollen|dust|mite|seafood|shellfish|fish|shrimp|egg|milk|dairy|peanut|nut|tree|soya?"
    r"|wheat|gluten|mango|cat|dog|animal|dander|mou?ld|grass|latex|tape|adhesive|alcohol|nickel"
    r"|bee|venom|sting|food|house)s?\b"
)
_ASIDE = re.compile(
    r"过敏史?|对|等|严重|轻度|表现为|出现|\b(?:allerg\w+|to|severe|mild|substance|organism|finding"
    r"|breathing)\b|[\W_]"
)


@dataclass(frozen=True, slots=True)
class Allergen:
    allergy: Allergy
    text: str  # Folded.
    drugs: tuple[Ingredient, ...]
    is_read: bool

    @property
    def name(self) -> str:
        return _ASIDE.sub("", self.text)

    def is_a(self, word: str) -> bool:
        return any(word in drug.keys for drug in self.drugs) or word in self.text


def allergens_in(allergy: Allergy) -> Iterator[Allergen]:
    """Each part of "青霉素、某某片" stands alone, so that one read does not hide one unread."""
    text = fold(allergy.text).strip()
    if _DENIAL.fullmatch(text) and not allergy.ingredients:
        return
    parts = [part.strip() for part in _BETWEEN.split(text) if part.strip()]
    if allergy.ingredients:
        yield Allergen(allergy, text, allergy.ingredients, is_read=True)
    elif not parts:
        yield Allergen(allergy, text, (), is_read=False)
    if len(parts) > 1 or not allergy.ingredients:
        read = [_read(allergy, part) for part in parts]
        yield from read
        if read and all(each.is_read for each in read) and not _names_a_cause(read):
            yield Allergen(allergy, text, (), is_read=bool(allergy.ingredients))


def _names_a_cause(parts: list[Allergen]) -> bool:
    """A reaction alone, such as 皮疹, does not say to what."""
    return any(part.drugs or _NO_DRUG.search(part.text) for part in parts)


def _read(allergy: Allergy, part: str) -> Allergen:
    named = named_in(allergy.text if fold(allergy.text) == part else part)
    drugs = tuple(
        Ingredient(id=concept.id, name=concept.name, classes=concept.classes)
        for concept, _ in named
        if concept.kind in ("drug", "herb")
    )
    if (order := read_order(part, Names.shipped())).confidence is not Confidence.LOW:
        drugs += order.ingredients  # It knows more brands, and the parts of a compound.
    rest = list(part)
    for _, (start, end) in named:
        rest[start:end] = " " * (end - start)
    unknown = _ASIDE.sub("", _NO_DRUG.sub("", "".join(rest)))
    is_no_drug = not _ASIDE.sub("", _NO_DRUG.sub("", part))
    # Beside a drug, other words tell of the reaction, unless they are close to another's name.
    ids = {drug.id for drug in drugs}
    other = read_order(_ASIDE.sub(" ", "".join(rest)), Names.shipped())
    near = (drug for each in other.suggestions for drug in each.ingredients)
    is_whole = bool(drugs) and all(drug.keys & ids for drug in near)
    return Allergen(allergy, part, drugs, is_read=is_whole or not unknown or is_no_drug)
