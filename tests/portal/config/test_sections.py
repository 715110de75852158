from django.contrib import admin

from portal.config.sections import SECTIONS
from tests.admin_pages import Visitor


def test_each_app_of_the_admin_is_in_one_section():
    placed = [label for *_, labels in SECTIONS for label in labels.split()]
    assert sorted(placed) == sorted({model._meta.app_label for model in admin.site._registry})


def test_an_apps_page_is_its_section_and_no_more(it, reviewer):
    page = Visitor(it).read("/admin/interop_hl7/")
    assert "Database views" in page
    assert "Getting started" not in page
    assert "Webhooks" not in page
    assert "Care teams" not in Visitor(reviewer).read("/admin/")
