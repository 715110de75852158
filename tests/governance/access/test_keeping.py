from governance.access.actions import set_members
from governance.access.keeping import first_of, ids_for
from governance.access.rights import Right, patients_open_to
from governance.subjects.models import Patient


def test_a_kept_list_follows_every_change_of_rights(bare_stay, doctor, stranger, care_team, it):
    def open_to(by, right=Right.READ):
        return first_of(by, patients_open_to, right, most=5, rows=Patient.objects.all())

    assert (open_to(doctor), open_to(stranger)) == ([bare_stay.patient], [])
    assert open_to(doctor, Right.COUNTERSIGN) == [bare_stay.patient]
    doctor.is_trainee = True
    assert open_to(doctor, Right.COUNTERSIGN) == []

    set_members(care_team, [stranger], by=it)
    assert (open_to(doctor), open_to(stranger)) == ([], [bare_stay.patient])
    stranger.is_active = False
    assert ids_for(stranger, patients_open_to, most=None) == []
    stranger.is_active, stranger.roles = True, []
    assert ids_for(stranger, patients_open_to, most=None) == []
