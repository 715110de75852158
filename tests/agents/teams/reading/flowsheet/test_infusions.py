from agents.teams.reading.flowsheet.infusions import vasoactive_in


def test_adrenaline_is_not_found_inside_another_drugs_name():
    names = ("肾上腺素", "去甲肾上腺素", "去氧肾上腺素", "异丙肾上腺素")
    assert [*map(vasoactive_in, names)] == ["adrenaline", "noradrenaline", "phenylephrine", ""]
