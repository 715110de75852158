import pytest

from knowledge.text.folding import fold
from knowledge.text.skin_tests import results_in

POSITIVE = "皮试弱阳性|皮试呈阳性|皮试（±）|皮试阳性后改用他药|AST(+)|skin test - positive"
NEGATIVE = "皮试(-)|皮试为阴性|皮试：-|AST（-）|skin test was negative"
NO_RESULT = (
    "皮试阴性后使用|皮试(-)后用|皮试阴性者用|皮试阴性方可使用|需皮试阴性|皮试阳性者禁用|如皮试阳性"
    "|give if skin test negative|skin test - pending|查AST+ALT"
)


@pytest.mark.parametrize(
    ("texts", "expected"), [(POSITIVE, [True]), (NEGATIVE, [False]), (NO_RESULT, [])]
)
def test_a_result_is_told_from_a_condition_of_use(texts, expected):
    for text in texts.split("|"):
        assert [result.is_positive for result in results_in(fold(text))] == expected, text
