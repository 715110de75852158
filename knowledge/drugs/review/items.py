"""The ingredients of a prescription, one by one: a compound is checked by its parts."""

import re
from collections.abc import Sequence

from knowledge.drugs.names.identity import CARRIERS
from knowledge.drugs.orders import Confidence, Ingredient, Order
from knowledge.drugs.rules import ANY, SYSTEMIC
from knowledge.terms.table import concepts
from knowledge.text.folding import fold

_AFTER_THE_NAME = re.compile(r"[\s(]*\d.*", re.DOTALL)
_JOINED = re.compile(r"[+、，,;]|加入|[和与及]|\b(?:and|with)\b")


class Item:
    def __init__(self, place: int, order: Order, drug: Ingredient) -> None:
        self.place, self.order, self.drug = place, order, drug  # The place is its order's.
        self.keys = drug.keys
        self.is_systemic = order.is_systemic is not False and not order.is_supply

    @property
    def is_herb(self) -> bool:
        return self.order.is_herb or "herbal_medicines" in self.keys

    @property
    def is_fluid(self) -> bool:
        return self.drug.id in CARRIERS

    def is_among(self, ids: frozenset[str]) -> bool:
        return ANY in ids or not self.keys.isdisjoint(ids)

    def goes_by(self, routes: Sequence[str]) -> bool | None:
        """None if the order does not say, or says "intravenous" where a rule says "push"."""
        if ANY in routes or (SYSTEMIC in routes and self.is_systemic):
            return True
        named = [route for route in routes if route != SYSTEMIC]
        if not named or self.order.is_supply:
            return False
        if (route := self.order.route) is None:
            return None
        if any(_is_a(route, each) for each in named):
            return True
        return None if route == "intravenous" and any(_is_a(r, route) for r in named) else False


def _is_a(route: str, broader: str) -> bool:
    concept = concepts().get(route)
    return concept.is_a(broader) if concept else route == broader


def items_of(orders: Sequence[Order]) -> list[list[Item]]:
    """Those of each order."""
    return [
        [Item(place, order, drug) for drug in order.ingredients]
        for place, order in enumerate(orders)
    ]


def is_unread(order: Order) -> bool:
    return not order.is_supply and (order.confidence is Confidence.LOW or not order.ingredients)


def is_mixture(order: Order) -> bool:
    """Drugs put on one line by the prescriber, and not into one product by its maker."""
    is_weighed = order.dose is None and any(drug.strength for drug in order.ingredients)
    joins = len(_JOINED.findall(fold(order.text))) - (order.diluent is not None)
    return len(order.ingredients) > 1 and (order.is_herb or is_weighed or joins > 0)


def has_dose(order: Order) -> bool:
    amounts = [drug.strength for drug in order.ingredients]
    return order.dose is not None or (len(amounts) > 1 and all(amounts))


def renewals(orders: Sequence[Order], prescribed: int) -> dict[int, int]:
    """For a current medicine that is prescribed again under its own name, the new order's place."""
    if prescribed == len(orders):
        return {}
    new = {_product(order): place for place, order in enumerate(orders[:prescribed])}
    return {
        place: new[product]
        for place in range(prescribed, len(orders))
        if (product := _product(orders[place])) in new
    }


def is_same_product(one: Order, other: Order) -> bool:
    return _product(one) == _product(other)


def _product(order: Order) -> tuple[object, ...]:
    name = _AFTER_THE_NAME.sub("", fold(order.text)).strip()
    return name, order.is_systemic is False, *sorted(drug.id for drug in order.ingredients)
