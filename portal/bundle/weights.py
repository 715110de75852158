"""The local models. On the other machine each is found ready under its name, and never fetched."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings

from governance.gateway.jobs import Job
from portal.launcher import encoders
from portal.launcher.crew import Crew
from portal.launcher.ollama import Ollama
from portal.launcher.progress import Report
from portal.launcher.weights import NEEDED, Weights

LINKS = ".links"  # As text, since a drive that is carried about may hold no symbolic link.


@dataclass(frozen=True)
class Carried(Weights):
    """Named by `source`, wherever its files now are."""

    files: Path

    def fetch(self, folder: Path, report: Report) -> Path:
        return self.files


def portable(weights: Weights) -> Weights:
    """A path means nothing on another machine, so a model from one gets a name instead."""
    if (path := Path(weights.source).expanduser()).exists():
        name = f"bundled-{weights.name.rpartition(':')[2]}/{weights.title}"
        return Carried(name, path.absolute())
    return weights


def pack_chat(weights: Weights, bundle: Path, report: Report) -> None:
    download, folder = bundle / "download", bundle / "models" / "chat"
    fetched = weights.fetch(download, report)
    folder.mkdir(parents=True)
    take = shutil.move if fetched.is_relative_to(download) else shutil.copyfile
    for file in [fetched] if fetched.is_file() else fetched.iterdir():
        if file == fetched or NEEDED.fullmatch(file.name):
            take(file, folder / file.name)
    shutil.rmtree(download, ignore_errors=True)


def unpack_chat(source: str, bundle: Path, report: Report) -> None:
    files = list((folder := bundle / "models" / "chat").iterdir())
    with Crew("bundle") as crew:
        Ollama(crew).serve(Carried(source, folder if files[1:] else files[0]), report)


def pack_encoder(weights: Weights, job: Job, bundle: Path, report: Report) -> None:
    model, _length = encoders.install(weights, job, report)
    pack_built(model, Path(settings.ENCODERS), bundle)


def pack_built(model: str, cache: Path, bundle: Path) -> None:
    """A model that this machine has converted, with the names by which its cache finds it."""
    built = cache / model.rpartition(":")[2]
    folder = bundle / "models" / cache.name / built.name
    _copy(built, folder)
    links = [each.name for each in cache.iterdir() if each.is_symlink() and _leads(each, built)]
    folder.with_suffix(LINKS).write_text("\n".join(sorted(links)))


def unpack_built(cache: Path, bundle: Path) -> None:
    for links in (bundle / "models" / cache.name).glob(f"*{LINKS}"):
        if not (built := cache / links.stem).is_dir():
            unfinished = built.with_suffix(".unfinished")
            _copy(links.with_suffix(""), unfinished)
            unfinished.rename(built)
        for name in links.read_text().splitlines():
            (cache / name).unlink(missing_ok=True)
            (cache / name).symlink_to(built.name)


def _copy(folder: Path, to: Path) -> None:
    """Without the modes, which `copytree` keeps: a disc's are read-only, and a drive's private."""
    to.mkdir(parents=True, exist_ok=True)
    for each in folder.iterdir():
        (_copy if each.is_dir() else shutil.copyfile)(each, to / each.name)


def _leads(link: Path, to: Path) -> bool:
    return link.readlink().name == to.name
