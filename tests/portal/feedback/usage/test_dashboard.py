import re
from collections import Counter
from datetime import date, timedelta
from math import ceil

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.catalog.models import Skill
from governance.accounts.models import Role
from portal.feedback.models import Day
from portal.feedback.usage import plots
from portal.feedback.usage.durations import packed, percentile
from tests.admin_pages import Visitor, text_of
from tests.people import hire

PAGE = "/admin/feedback/day/"
MARCH = f"{PAGE}?since=2026-03-01&until=2026-03-31"


def table(page, title):
    section = re.search(rf"<h2>{title}</h2>(.*?)</section>", page, re.DOTALL)[1]
    rows = re.findall(r'<tr><th scope="row">(.*?)</tr>', section)
    return [" ".join(re.sub("<.*?>", " ", row).split()) for row in rows]


@pytest.fixture
def days(hospital, skills, deployment):
    def day(slug, number, **counts):
        skill, when = Skill.objects.get(slug=slug), date(2026, 3, 1) + timedelta(number - 1)
        Day.objects.create(organisation=hospital, skill=skill, day=when, **counts)

    waits = packed(2) * 8 + packed(40)
    day("discharge-record", 1, runs=10, offered=9, adopted=3, failed=1, at_tool=1, latencies=waits)
    day("outpatient-note", 31, runs=3, offered=3, adopted=3, deployment=deployment)
    day("outpatient-note", 32, runs=50)


def test_each_figure_has_its_plot_its_table_and_its_denominator(days, it, deployment):
    visitor = Visitor(it)
    page = visitor.read(MARCH)
    shares = ["In all 50.0% 6/12", "03-31 100.0% 3/3", "03-01 33.3% 3/9"]
    assert table(page, "Share adopted") == shares
    assert table(page, "Latency")[:2] == ["In all 2.0 s n=9 39 s n=9", "03-31 – –"]
    assert table(page, "Failures by stage")[0] == "In all 1 0 0 0"
    assert table(page, "Editing") == []
    assert "Nothing to measure" in page
    assert page.count('<svg class="plot') == page.count("<table>\n        <thead>") > 5
    for axis, rows in {
        "assistant": ["Discharge record 33.3% 3/9", "Outpatient note 100.0% 3/3"],
        "skill": ["Discharge record v1 33.3% 3/9", "Outpatient note v1 100.0% 3/3"],
        "deployment": ["scripted v1 100.0% 3/3", "No model 33.3% 3/9"],
        f"time&deployment={deployment.id}": ["03-31 100.0% 3/3"],
        "time&assistant=discharge-record&until=2026-04-30": ["03-01 33.3% 3/9"],
        "time&since=２０２５年３月１日": ["2026-03 50.0% 6/12"],
    }.items():
        assert table(visitor.read(f"{MARCH}&by={axis}"), "Share adopted")[1:] == rows


def test_an_empty_or_impossible_period_says_so(days, it, outsider):
    visitor = Visitor(it)
    theirs = Visitor(hire(outsider.organisation, "theirs", Role.IT))
    for page in (visitor.read(f"{PAGE}?since=2026-01-01&until=2026-01-31"), theirs.read(MARCH)):
        assert "No run in this period" in page
        assert '<svg class="plot' not in page
    for query, words in {
        "since=2026-04-01": "Choose a period",
        "since=2020-01-01": "Choose a period",
        "until=9999-12-31": "Enter a valid date",
        "skill=%00": "Select a valid choice",
    }.items():
        response = visitor.get(f"{MARCH}&{query}")
        assert (response.status_code, words in text_of(response)) == (400, True)


def test_the_page_reads_days_once_and_no_run(days, it):
    visitor = Visitor(it)
    with CaptureQueriesContext(connection) as queries:
        visitor.get(MARCH)
    read = Counter(name for q in queries for name in re.findall(r'FROM "(\w+)"', q["sql"]))
    assert read["feedback_day"] == 1
    assert not {"feedback_usage", "runs_run", "documents_line"} & read.keys()


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.floats(0.01, 25_000), min_size=1), st.sampled_from([50, 95]))
def test_a_percentile_is_within_three_percent(seconds, percent):
    exact = sorted(seconds)[ceil(len(seconds) * percent / 100) - 1]
    steps = Counter(b"".join(map(packed, seconds)))
    assert percentile(steps, percent) == pytest.approx(exact, rel=0.03)


VALUE = st.none() | st.integers(0, 10**9) | st.floats(0.001, 100)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.tuples(VALUE, VALUE), min_size=1, max_size=31), st.booleans())
def test_a_plot_stays_in_its_frame(values, is_stacked):
    for draw in (plots.over_time, plots.side_by_side):
        plot = draw(["a"] * len(values), values, "", is_stacked=is_stacked)
        _left, _top, width, height = map(float, plot.box.split())
        drawn = "".join(plot.paths)
        assert all(0 <= float(x) <= width for x in re.findall(r"[MLH](-?[\d.]+)", drawn))
        assert all(0 <= float(y) <= height for y in re.findall(r"[ V](-?[\d.]+)", drawn))
        assert bool(drawn) == any(value is not None for pair in values for value in pair)
