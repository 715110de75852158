from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from portal.feedback.examples.dates import shifted

AROUND = date(2027, 1, 5)
SAME = None


@pytest.mark.parametrize(
    ("text", "moved"),
    [
        ("于2026-12-30 08:15入院", "于2026-09-21 08:15入院"),
        ("２０２６年１２月３０日手术，1月2日至4日发热", "2026年9月21日手术，9月24日至9月26日发热"),
        ("二〇二六年十二月三十日", "2026年9月21日"),
        ("2026.12.30复查，20261230取报告", "2026-09-21复查，2026-09-21取报告"),
        ("12-30 血钾3.1 mmol/L", "09-21 血钾3.1 mmol/L"),
        ("Seen on Dec 30th, and on 12/31.", "Seen on Sep 21, and on Sep 22."),
        ("30 December 2026, 12/30/2026", "2026-09-21, 2026-09-21"),
        ("2019年2月确诊, since March 2020", "2018年11月确诊, since 2019-12"),
        ("On 03/04/2026 and 2026-02-30", "On [DATE] and [DATE]"),
        ("10-20 mg q12h，BP 120/80，呼吸12-16次/分，疗程3至5日，08:00服", SAME),
        ("May take 2000 mg; pain 3/10", SAME),
    ],
)
def test_dates_move_and_nothing_else_does(text, moved):
    assert shifted(text, timedelta(-100), around=AROUND) == (moved or text)


SPELLINGS = [
    "{0:%Y-%m-%d}",
    "{0.year}/{0.month}/{0.day}",
    "{0:%d %b %Y}",
    "{0:%B} {0.day}, {0.year}",
]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.dates(date(1990, 1, 1), date(2060, 1, 1)),
    st.integers(-3000, 3000),
    st.sampled_from(SPELLINGS),
)
def test_any_whole_date_moves_by_exactly_the_shift(day, days, spelling):
    moved = shifted(f"Came {spelling.format(day)}.", timedelta(days), around=AROUND)
    assert moved == f"Came {day + timedelta(days)}."
