from datetime import timedelta
from uuid import uuid4

from governance import statements
from governance.accounts.models import Department, Organisation, User
from tests.people import hire


def named(id_, other, name):
    return Organisation.objects.filter(id=id_, name=name).exclude(id=other)


def test_a_kept_query_answers_for_its_own_arguments_and_todays_rows(db):
    one, two = (Organisation.objects.create(slug=slug, name="100%") for slug in "ab")
    found = [statements.first(named, each.id, uuid4(), "100%") for each in (one, two)]
    assert [(each.id, each.slug) for each in found] == [(one.id, "a"), (two.id, "b")]
    assert statements.first(named, one.id, one.id, "100%") is None
    assert statements.first(named, one.id, two.id, "other") is None
    Organisation.objects.update(name="other")
    assert statements.first(named, one.id, two.id, "other") == one


def test_rows_are_inserted_only_by_a_statement_that_finds_something(db):
    for slug, wanted in (("no", False), ("yes", True)):
        new = Organisation(slug=slug, name="'); --%s")
        statements.execute("SELECT 1 WHERE %(wanted)s", {"wanted": wanted}, [new])
    assert list(Organisation.objects.values_list("slug", "name")) == [("yes", "'); --%s")]


def made_since(since, slugs):
    found = Organisation.objects.filter(people__date_joined__gte=since)
    return found.filter(slug__in=statements.any_of(slugs)).values_list("slug").order_by().distinct()


def test_times_and_lists_are_this_call_s_and_not_those_of_the_first(hospital, doctor):
    before, after = doctor.date_joined, doctor.date_joined + timedelta(seconds=1)
    assert statements.rows(made_since, before, ["it's", hospital.slug]) == [(hospital.slug,)]
    assert statements.rows(made_since, after, [hospital.slug]) == []
    assert statements.rows(made_since, before, []) == []


def people_among(ids):
    people = User.objects.filter(organisation__in=statements.any_id(ids))
    return people.select_related("organisation", "department").order_by("username")


def test_a_kept_query_brings_its_related_rows_and_knows_which_are_absent(
    hospital, doctor, django_assert_num_queries
):
    ward = Department.objects.create(organisation=hospital, name="心内科")
    hire(hospital, "zhang", department=ward)
    with django_assert_num_queries(1):
        found = statements.every(people_among, [uuid4(), hospital.id])
        placed = {each.username: (each.organisation.slug, each.department) for each in found}
    assert placed == {doctor.username: (hospital.slug, None), "zhang": (hospital.slug, ward)}
