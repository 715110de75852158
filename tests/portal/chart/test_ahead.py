import multiprocessing
import os
import signal
import sys

import pytest

from portal.chart import batches, importing
from portal.chart.actions import import_charts
from portal.chart.ahead import ReaderFailed, ahead
from portal.chart.models import FactVersion
from tests.benchmarks.importing import exports
from tests.portal.chart import resources as r

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux reads ahead.")


@pytest.fixture(autouse=True)
def _no_reader_is_left():
    yield
    assert multiprocessing.active_children() == []


def test_what_is_read_comes_in_order_and_from_other_processes():
    found = list(ahead(lambda n: [(n, os.getpid())] * n, [2, 0, 1, 3]))
    assert [n for n, _pid in found] == [2, 2, 1, 3, 3, 3]
    assert os.getpid() not in {pid for _n, pid in found}


@pytest.mark.parametrize("blow", [lambda: 1 / 0, lambda: os.kill(os.getpid(), signal.SIGKILL)])
def test_a_reader_that_stops_is_never_taken_for_the_end(blow):
    found = ahead(lambda n: [n or blow()], [1, 0, 2])
    assert next(found) == 1
    with pytest.raises(ReaderFailed, match="Import again"):
        next(found)


def test_readers_end_when_nobody_listens():
    found = ahead(lambda n: [b"x" * 10**6], range(9))
    next(found)
    found.close()


def test_forks_read_what_one_process_reads(transactional_db, hospital, tmp_path, monkeypatch):
    for name, value in {"LARGE": 0, "LARGE_BYTES": 0, "can_work_ahead": lambda: True}.items():
        monkeypatch.setattr(importing, name, value)
    monkeypatch.setattr(batches, "BATCH", 100)
    import_charts([r.write(tmp_path / "earlier.json", r.patient())], by=hospital)
    exports.ndjson(folder := tmp_path / "export", 700, seed=1)
    r.write(folder / "late.json", r.observation(), r.observation("o2", at="03/02/2026"))

    forked = import_charts([folder], by=hospital, may_fork=True)
    versions = FactVersion.objects.count()
    alone = import_charts([folder], by=hospital)

    assert forked.created + forked.skipped == 701
    assert [where.rpartition("/")[2] for where, _why in forked.rejected] == ["late.json #2"]
    assert (alone.rejected, alone.charted) == (forked.rejected, alone.unchanged)
    assert FactVersion.objects.count() == versions
