import pytest
from django.utils import translation

from portal.interop.models import LinkFault
from portal.interop.views.addresses import require_inside, url_of


@pytest.mark.parametrize(
    ("typed", "driver"),
    [
        ("MySQL://r@10.0.0.8：3306/his?charset=gbk ", "mysql+pymysql"),
        ("oracle://r@his.example/?service_name=ORCL", "oracle+oracledb"),
        ("mssql+pyodbc://r@[fd00::8]/his?driver=ODBC+Driver+18+for+SQL+Server", "mssql+pyodbc"),
        ("dm+dmPython://r@10.0.0.8/his", "dm+dmPython"),
    ],
)
def test_any_server_will_do(typed, driver):
    assert url_of(typed).drivername == driver


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("sqlite:///his.db", "not a file"),
        ("mysql://r:secret@h/his", "password"),
        ("mysql://r@h/his?local_infile=1", "local_infile"),
        ("mysql://r@h/his?read_default_file=my.cnf", "read_default_file"),
        ("postgresql://r@h/his?host=other", "“host”"),
        ("postgresql://r@/his", "such as"),
        ("postgresql://r@a,b/his", "such as"),
        ("postgresql://h/his", "such as"),
        ("postgresql://r@h:port/his", "such as"),
        ("mssql+pyodbc://r@h/his?driver=lib/own.so", "such as"),
        ("jdbc:oracle:thin:@h:1521:orcl", "such as"),
    ],
)
def test_nothing_else_will(typed, cause):
    with translation.override("en"), pytest.raises(LinkFault, match=cause):
        url_of(typed)


def test_it_must_be_inside():
    require_inside(url_of("mysql://r@[::1]/his"))
    with pytest.raises(LinkFault):
        require_inside(url_of("mysql://r@203.0.113.8/his"))
