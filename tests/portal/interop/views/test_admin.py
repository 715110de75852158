import socket
from select import select

from django.db import connection

from portal.chart.tables.layouts import Column, Role
from portal.interop.views.models import View
from tests.admin_pages import Visitor, errors_of, page_of, text_of
from tests.portal.chart.tables.samples import mapping_for
from tests.portal.interop.views.conftest import ADD

TABLE = "CREATE TABLE lis (住院号 text, 检验项目 text, 结果 text, 报告时间 text, xgsj timestamp)"


def test_it_starts_from_the_saved_mapping_and_shows_no_row(vendor, begin, it):
    vendor.run(TABLE, "INSERT INTO lis VALUES ('100001', '梅毒抗体')")
    saved = mapping_for(it)
    saved.layout["code_system"] = "urn:lis"
    saved.save()
    page = text_of(begin("public.lis"))
    view = View.objects.get()
    assert (view.state, view.layout.code_system, view.layout.issuer) == ("draft", "urn:lis", "")
    assert ("检验项目" in page, "梅毒" in page) == (True, False)


def test_changes_cannot_be_read_without_columns_that_tell_rows_apart(vendor, begin, visitor):
    vendor.run(TABLE)
    begin("lis")
    sent = visitor.fill(
        page_of(View.objects.get()), changed="xgsj", **{"columns-subject": "results"}
    )
    assert "tell rows apart" in errors_of(sent)


def test_a_new_version_for_a_renamed_column_is_a_draft_first(vendor, link, visitor):
    vendor.run(TABLE)
    first = link("lis")
    vendor.run("ALTER TABLE lis RENAME 结果 TO jg")
    columns = visitor.get(page := f"{ADD}?from={first.id}").context["adminform"].form.columns
    visitor.fill(page, **{field.html_name: field.value() or "" for field in columns})
    second = View.objects.get(number=2)
    assert (second.state, "jg" in second.headers) == ("draft", True)
    assert set(first.layout.columns) - set(second.layout.columns) == {Column("结果", Role.VALUE)}
    assert "结果 → Result or dose" in visitor.read(page_of(first))


def test_our_own_database_and_the_catalogue_are_refused(vendor, begin):
    ours = f"{vendor.address.rpartition('/')[0]}/{connection.settings_dict['NAME']}"
    assert "Countersign's own" in errors_of(begin("chart_factversion", address=ours))
    assert "catalogue" in errors_of(begin("pg_stat_activity"))
    assert "does not exist" in errors_of(begin('x"; DROP TABLE lis; --'))
    assert not View.objects.exists()


def test_a_password_in_use_goes_to_no_other_server_before_approval(
    vendor, link, begin, visitor, reviewer
):
    vendor.run(TABLE)
    first = link("lis")
    assert begin("lis", "second").redirect_chain  # Another view of the same server.
    with socket.create_server(("127.0.0.1", 0)) as other:
        address = f"postgresql://reader@127.0.0.1:{other.getsockname()[1]}/his"
        assert "approve the new address first" in errors_of(begin("lis", "third", address=address))
        columns = visitor.get(page := f"{ADD}?from={first.id}").context["adminform"].form.columns
        shown = {field.html_name: field.value() or "" for field in columns}
        assert "not read again" in text_of(visitor.fill(page, address=address, **shown))
        assert select([other], [], [], 0)[0] == []  # Nothing has connected.
    moved = View.objects.get(number=2)
    assert (moved.state, moved.headers) == ("in_review", first.headers)
    assert "will go to a new address" in Visitor(reviewer).read(page_of(moved))
