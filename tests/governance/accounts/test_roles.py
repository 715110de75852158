import pytest
from django.core.management import CommandError, call_command

from governance.access.rights import patients_open_to
from governance.accounts.actions import add_person, reset_password
from governance.accounts.models import Role, RoleRequest, User
from governance.accounts.roles import decide, set_roles
from governance.audit.refusals import Refusal
from portal.signin import tokens
from tests.admin_pages import Visitor, text_of
from tests.people import hire

GIVEN, OWN = "lantern-river-58", "harbour-willow-31"


def confirm(by, request_id=None):
    """The code of the refusal, if there is one."""
    try:
        return decide(request_id or RoleRequest.objects.get().id, is_confirmed=True, by=by)
    except Refusal as refusal:
        return refusal.code


def roles_of(person):
    return User.objects.get(id=person.id).roles


def choose_password(person):
    words = {"old_password": GIVEN, "new_password1": OWN, "new_password2": OWN}
    return Visitor(User.objects.get(id=person.id)).post("/password/", **words)


def test_ones_own_role_needs_a_second_person(hospital, it, doctor, compliance, outsider):
    both = hire(hospital, "both", Role.IT, Role.REVIEWER)
    set_roles(both, [*both.roles, Role.DOCTOR], by=both)
    theirs = hire(outsider.organisation, "theirs", Role.REVIEWER)
    answers = [confirm(by) for by in (both, it, doctor, theirs)]
    assert answers == ["second_person", "forbidden", "forbidden", "absent"]
    assert Role.DOCTOR not in roles_of(both)
    assert confirm(compliance) is None
    assert roles_of(both) == ["doctor", "it", "reviewer"]


def test_a_new_account_has_no_role_while_staff_know_its_password(it, reviewer):
    li = add_person("li", name="", roles=[Role.DOCTOR], password=GIVEN, by=it)
    tokens.issue(li, name="script", by=li)
    assert confirm(reviewer) == "given_password"
    assert "choose a password that only you know" in Visitor(li).read("/")
    choose_password(li)
    assert roles_of(li) == []
    assert "Roles to confirm (1)" in Visitor(reviewer).read("/admin/")
    page = Visitor(reviewer).post(f"/access/roles/{li.role_request.id}/", decision="confirm")
    assert "in force" in text_of(page)
    assert roles_of(li) == ["doctor"]
    assert not tokens.live(li)


def test_a_reset_password_opens_no_chart(it, doctor, reviewer, bare_stay):
    reset_password(doctor.id, GIVEN, by=it)
    choose_password(doctor)
    assert not patients_open_to(User.objects.get(id=doctor.id))
    looked_at = RoleRequest.objects.get().id
    reset_password(doctor.id, GIVEN, by=it)
    choose_password(doctor)
    assert confirm(reviewer, looked_at) == "absent"
    assert confirm(reviewer) is None
    assert patients_open_to(User.objects.get(id=doctor.id))


def test_the_second_person_cannot_be_borrowed(it, reviewer):
    reset_password(reviewer.id, GIVEN, by=it)
    with pytest.raises(CommandError, match="password of their own"):
        call_command("confirm_roles", "reviewer")
    choose_password(reviewer)
    assert confirm(User.objects.get(id=reviewer.id)) == "forbidden"
    call_command("confirm_roles", "reviewer")
    assert roles_of(reviewer) == ["reviewer"]


def test_a_directorys_roles_wait_too_but_not_what_it_withdraws(hospital, nurse, reviewer):
    set_roles(nurse, [Role.DOCTOR], by=hospital)
    assert roles_of(nurse) == []
    assert confirm(hire(hospital, "both", Role.IT, Role.REVIEWER)) == "second_person"
    decide(nurse.role_request.id, is_confirmed=False, by=reviewer)
    assert (roles_of(nurse), RoleRequest.objects.count()) == ([], 0)
