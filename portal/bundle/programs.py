"""conda-forge's packages, as archives: unlike an installed one, these fit any path."""

from hashlib import file_digest
from pathlib import Path

import rattler
from rattler.package import BuildString
from rattler.package_streaming import download_to_path

from portal.launcher import installs
from portal.launcher.installs import Package

GLIBC = "2.28"  # Of RHEL 8 and Kylin V10. The building machine's own may be newer.
FEATURES = {"__glibc": GLIBC, "__linux": "4.18", "__unix": "0"}


def folder_of(package: Package, bundle: Path) -> Path:
    return bundle / "programs" / package.title.lower()


def pack(package: Package, bundle: Path) -> list[Path]:
    folder = folder_of(package, bundle)
    folder.mkdir(parents=True)
    with installs.fetching(package):
        installs.awaited(_download(package, folder))
    return sorted(folder.iterdir())


def unpack(package: Package, bundle: Path) -> None:
    if archives := sorted(folder_of(package, bundle).glob("*")):
        installs.installed(package, archives)


async def _download(package: Package, folder: Path) -> None:
    build = BuildString("0")
    machine = [
        rattler.GenericVirtualPackage(rattler.PackageName(name), rattler.Version(version), build)
        for name, version in FEATURES.items()
    ]
    client = rattler.Client.default_client()
    for record in await installs.solve(package, machine):
        await download_to_path(client, record.url, archive := folder / record.file_name)
        with archive.open("rb") as file:
            if file_digest(file, "sha256").digest() != record.sha256:
                raise ValueError(f"{record.file_name} does not match the channel's checksum")
