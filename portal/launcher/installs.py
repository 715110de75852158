"""Programs from conda-forge, installed on first use into a cache that all data folders share."""

import asyncio
import os
import shutil
import stat
from collections.abc import Coroutine, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, Any

from django.core.management import CommandError
from django.utils.translation import gettext as _
from filelock import FileLock

from portal.launcher.cache import cache
from portal.launcher.progress import Report, progress_bar

if TYPE_CHECKING:
    from rattler import GenericVirtualPackage, RepoDataRecord


@dataclass(frozen=True)
class Package:
    title: str
    specs: tuple[str, ...]

    @property
    def prefix(self) -> Path:
        digest = sha256(" ".join(self.specs).encode()).hexdigest()[:8]
        return cache() / f"{self.title.lower()}-{digest}"


POSTGRESQL = Package("PostgreSQL", ("postgresql 18.*", "pgvector >=0.8,<1"))
VALKEY = Package("Valkey", ("valkey-server >=8,<10",))
OLLAMA = Package("Ollama", ("ollama >=0.24,<0.25 cpu*",))
FONTS = Package("Fonts", ("font-ttf-noto-cjk",))


def installed(package: Package, archives: Sequence[Path] = ()) -> Path:
    """Its `bin` folder. Given the `archives` of all that it needs, no channel is asked."""
    prefix = package.prefix
    complete = prefix / ".complete"
    cache().mkdir(parents=True, exist_ok=True)
    with FileLock(f"{prefix}.lock"):
        if not complete.exists():
            shutil.rmtree(prefix, ignore_errors=True)
            label = _("Installing %(program)s") % {"program": package.title}
            with progress_bar(label) as report, fetching(package):
                awaited(_link(package, archives, report))
            _open_to_all(prefix)
            complete.touch()
    return prefix.resolve() / "bin"


def awaited(work: Coroutine[Any, Any, None]) -> None:
    """`asyncio.run`, for work that awaits rattler."""
    with asyncio.Runner(loop_factory=_Loop) as runner:
        runner.run(work)


class _Loop(asyncio.SelectorEventLoop):
    """It closes only once rattler's thread is back from waking it.

    A thread that comes back while Python is exiting crashes the process.
    """

    _waking = RLock()

    def call_soon_threadsafe(self, *args: Any, **kwargs: Any) -> asyncio.Handle:  # type: ignore[override]
        with self._waking:
            return super().call_soon_threadsafe(*args, **kwargs)

    def close(self) -> None:
        with self._waking:
            super().close()


@contextmanager
def fetching(package: Package) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # rattler's errors share no base class.
        message = _(
            "%(program)s could not be downloaded: %(why)s. Check the network, or name a mirror of "
            "conda-forge in COUNTERSIGN_CONDA_CHANNEL, and start again."
        )
        why = str(error).partition("\n")[0].rstrip(".")
        raise CommandError(message % {"program": package.title, "why": why}) from error


async def solve(
    package: Package, machine: Sequence["GenericVirtualPackage"] = ()
) -> list["RepoDataRecord"]:
    """All that it needs on a machine with these features, or on this one."""
    import rattler  # Slow to import, and needed on a first start only.

    return await rattler.solve(
        [os.environ.get("COUNTERSIGN_CONDA_CHANNEL") or "conda-forge"],
        package.specs,
        gateway=rattler.Gateway(cache_dir=cache() / "repodata"),
        virtual_packages=machine or rattler.VirtualPackage.detect(),
    )


async def _link(package: Package, archives: Sequence[Path], report: Report) -> None:
    import rattler
    from rattler.install import InstallerReporter

    records = [await rattler.RepoDataRecord.from_package_archive(each) for each in archives]
    records = records or await solve(package)
    sizes = {record.name.normalized: record.size or 0 for record in records}

    class Reporter(InstallerReporter):
        done = 0

        def on_link_start(self, operation: int, package_name: str) -> int:
            self.done += sizes.get(package_name, 0)
            report(self.done, sum(sizes.values()))
            return operation

    reporter = Reporter()  # type: ignore[abstract]  # The other methods are no-ops by design.
    unpacked = cache() / "packages"
    await rattler.install(records, package.prefix, cache_dir=unpacked, reporter=reporter)


def _open_to_all(prefix: Path) -> None:
    """`chmod -R a+rX`, for the user that runs PostgreSQL under a root with a strict umask."""
    for path in (cache(), prefix, *prefix.rglob("*")):
        if not path.is_symlink():
            mode = path.stat().st_mode
            path.chmod(mode | (0o555 if mode & stat.S_IXUSR else 0o444))
