"""The skin test that stands for an order: one in the record, or one written on the order."""

from knowledge.drugs.context import SkinTest
from knowledge.drugs.review.items import Item
from knowledge.drugs.review.patient import Patient
from knowledge.text.folding import fold
from knowledge.text.skin_tests import results_in

_STANDS_FOR = {"penicillin": "penicillins"}


def skin_test_of(item: Item, patient: Patient) -> SkinTest | None:
    """A positive one holds for good. A negative one lapses, at once if the record has no date."""
    tests = [
        test
        for test in patient.context.skin_tests
        if test.drug in item.keys or _STANDS_FOR.get(test.drug) in item.keys
    ]
    written = () if item.is_fluid else results_in(fold(item.order.text))
    tests += (SkinTest(item.drug.id, result.is_positive) for result in written)
    days = patient.policy.skin_test_days
    dated = (t for t in tests if t.is_positive or t.at or not t.source)
    standing = (t for t in dated if t.is_positive or not patient.is_older(t.at, days))
    return max(standing, key=lambda test: test.is_positive, default=None)
