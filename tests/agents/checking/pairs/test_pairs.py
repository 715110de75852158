from collections import Counter
from itertools import combinations

from tests.agents.checking.pairs import halves


def test_each_half_is_balanced_and_shares_no_source():
    present = halves()
    for pairs in present.values():
        kinds = Counter((pair.is_faithful, pair.kind) for pair in pairs)
        assert Counter((faithful, n) for (faithful, _), n in kinds.items()) == {
            (True, 16): 11,
            (False, 8): 22,
        }
        assert len(set(pairs)) == len(pairs)
    sources = [{source for pair in pairs for source in pair.sources} for pairs in present.values()]
    assert not any(one & other for one, other in combinations(sources, 2))
