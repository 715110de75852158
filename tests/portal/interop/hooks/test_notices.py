from types import SimpleNamespace

from django.utils import translation

from portal.interop.hooks.models import Hook
from portal.interop.hooks.notices import standing
from portal.interop.hooks.reading import Sent
from portal.interop.hooks.reviewing import Reviewed
from tests.knowledge.drugs.review.hospital import reviewed


@translation.override("en")
def test_only_a_review_that_lacks_nothing_counts_as_checked_and_it_promises_nothing():
    def notice(line, knows_medicines=True):
        made = Reviewed(reviewed([line]), [], knows_medicines, unread_notes=0)
        call = SimpleNamespace(hook=Hook.ORDER_SIGN, partial=[])
        return standing(call, Sent(), made, has_chart=True)

    complete = notice("氨氯地平片 5mg qd")
    assert (complete.topic, complete.indicator) == ("checked", "info")
    assert complete.summary.endswith("A risk may still exist.")
    assert notice("氨氯地平片 5mg qd", knows_medicines=False).topic == "not-checked"
    assert "for want of a dosage" in notice("对乙酰氨基酚").summary
