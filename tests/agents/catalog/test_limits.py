from dataclasses import replace

import pytest
from django.utils import translation

from agents.catalog import limits
from governance.approval.actions import approve, submit
from governance.audit.refusals import Refusal
from tests.agents.catalog.pages import SHIPPED, drafted


def test_what_ships_makes_sense_and_has_every_name_that_is_checked():
    every = [assistant.settings for assistant in SHIPPED.values()]
    for settings in every:
        assert (list(limits.contradictions_in(settings)), limits.cautions_about(settings)) == (
            [],
            {},
        )
    alone = [(name,) for name in (*limits.MAY_BE_ZERO, *limits.PER_CENTS)]
    for names in (*alone, *limits.BELOW, *limits.AT_MOST):
        assert any(settings.keys() >= {*names} for settings in every), names


@pytest.mark.parametrize(
    ("slug", "typed", "fault"),
    [
        ("glucose-pattern", {"ward_low": 10}, "“ward_low” must be below “ward_high”"),
        ("glucose-pattern", {"in_range_goal": 700}, "at most 100"),
        ("glucose-pattern", {"days": -14}, "must be above 0"),
        ("deterioration-watch", {"news2_rise": 0}, "must be above 0"),
        ("deterioration-watch", {"emergency_minutes": 90}, "cannot be above “urgent_minutes”"),
    ],
)
def test_settings_that_contradict_themselves_are_refused(hospital, slug, typed, fault):
    skill = drafted(replace(SHIPPED[slug], settings=SHIPPED[slug].settings | typed), hospital)
    with translation.override("en"):
        assert fault in " ".join(skill.blockers())


def test_a_setting_in_another_unit_waits_for_the_reviewers_word(hospital, reviewer):
    shipped = SHIPPED["hypoglycaemia-review"]
    skill = drafted(replace(shipped, settings=shipped.settings | {"low_below": 70}), hospital)
    submit(skill, by=hospital)
    with pytest.raises(Refusal, match="low_below 70"):
        approve(skill, by=reviewer)
    approve(skill, by=reviewer, confirmed=["far"])
