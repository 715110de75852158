"""The quick parts. `test_offline.py` has the whole."""

import io
import json
import shutil
import subprocess
import tarfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from portal.bundle import checksums, packing, programs, weights, wheels
from portal.launcher.installs import Package
from portal.launcher.weights import Weights


def quietly(done, total):
    pass


@pytest.fixture
def bundle(tmp_path):
    (folder := tmp_path / "U盘 drive" / "wheels").mkdir(parents=True)
    (folder / "one.whl").write_text("one")
    describe(folder.parent)
    return folder.parent


def describe(bundle, glibc="2.17"):
    packing.describe(bundle, CHAT="none", GLIBC=glibc)
    checksums.write(bundle)


def refusal(bundle, target):
    done = subprocess.run(["sh", bundle / "install.sh", target], capture_output=True, text=True)
    assert done.returncode == 1
    return done.stderr.splitlines()[-1]


@pytest.mark.parametrize("damage", [Path.unlink, lambda file: file.write_text("another")])
def test_a_damaged_bundle_installs_nothing(bundle, tmp_path, damage):
    checksums.check(bundle)
    damage(bundle / "wheels" / "one.whl")
    assert "damaged" in refusal(bundle, tmp_path / "opt")
    assert not (tmp_path / "opt").exists()
    with pytest.raises(CommandError, match=r"wheels/one\.whl is changed, missing or added"):
        call_command("install_bundle", bundle)


def test_a_wheel_that_was_added_is_not_installed(bundle, tmp_path):
    (bundle / "wheels" / "two.whl").write_text("two")
    assert "damaged" in refusal(bundle, tmp_path / "opt")


def test_the_installer_refuses_a_place_or_a_machine_that_cannot_work(bundle, tmp_path):
    (tmp_path / "used").mkdir()
    (tmp_path / "used" / "theirs").write_text("theirs")
    assert "is not empty" in refusal(bundle, tmp_path / "used")
    assert (tmp_path / "used" / "theirs").exists()
    assert "plain letters" in refusal(bundle, tmp_path / "with space")
    plain = shutil.copytree(bundle, tmp_path / "plain")
    assert "outside the bundle" in refusal(plain, plain / "countersign")
    describe(bundle, glibc="2.100")
    assert "needs glibc 2.100" in refusal(bundle, tmp_path / "opt")


def test_a_failed_bundle_leaves_nothing_and_none_is_written_over(tmp_path, monkeypatch):
    monkeypatch.setenv("COUNTERSIGN_MODEL", str(tmp_path / "absent.gguf"))
    with pytest.raises(CommandError, match="There is no file or folder"):
        call_command("bundle", tmp_path / "made")
    assert not list(tmp_path.iterdir())
    with pytest.raises(CommandError, match="exists already"):
        call_command("bundle", tmp_path)


def test_a_program_is_installed_from_its_archive_for_the_new_path(bundle, tmp_path, monkeypatch):
    package, built_at = Package("Tool", ("tool",)), "/built/here"
    files = {
        "info/index.json": {"name": "tool", "version": "1", "build": "0", "build_number": 0},
        "info/paths.json": {
            "paths_version": 1,
            "paths": [
                {"_path": "bin/tool", "path_type": "hardlink"}
                | {"prefix_placeholder": built_at, "file_mode": "text"}
            ],
        },
        "bin/tool": built_at,
    }
    files["info/index.json"]["subdir"] = "noarch"
    (folder := programs.folder_of(package, bundle)).mkdir(parents=True)
    with tarfile.open(folder / "tool-1-0.tar.bz2", "w:bz2") as archive:
        for name, value in files.items():
            info, content = tarfile.TarInfo(name), json.dumps(value).encode()
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    monkeypatch.setenv("COUNTERSIGN_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("COUNTERSIGN_CONDA_CHANNEL", (tmp_path / "no-channel").as_uri())
    with ThreadPoolExecutor(1) as thread:  # Its event loop cannot share Playwright's.
        thread.submit(programs.unpack, package, bundle).result()
    assert json.loads((package.prefix / "bin/tool").read_text()) == str(package.prefix)


def test_a_built_model_travels_with_its_name_and_no_link(bundle, tmp_path):
    ours, theirs = tmp_path / "a" / "encoders", tmp_path / "b" / "encoders"
    for build in ("abc", "other"):
        (ours / build).mkdir(parents=True)
        (ours / build / "graph.onnx").write_text(build)
        (ours / f"name-of-{build}").symlink_to(build)
    weights.pack_built("Title:abc", ours, bundle)
    assert not any(path.is_symlink() for path in bundle.rglob("*"))
    (bundle / "models/encoders/abc").chmod(0o500)  # As on a disc.
    for _again in range(2):
        weights.unpack_built(theirs, bundle)
    assert (theirs / "abc").stat().st_mode == theirs.stat().st_mode
    assert sorted(path.name for path in theirs.iterdir()) == ["abc", "name-of-abc"]
    assert (theirs / "name-of-abc" / "graph.onnx").read_text() == "abc"


def test_a_model_from_a_path_is_copied_and_named_without_it(bundle, tmp_path):
    (file := tmp_path / "Own.gguf").write_text("weights")
    chosen = weights.portable(Weights(str(file)))
    weights.pack_chat(chosen, bundle, quietly)
    assert (bundle / "models/chat/Own.gguf").read_text() == file.read_text()
    assert str(tmp_path) not in chosen.source
    assert (Weights(chosen.source).title, Weights(chosen.source).name) == ("Own", chosen.name)


@pytest.mark.parametrize(
    ("tag", "glibc"),
    [
        ("any", "2.28"),
        ("manylinux_2_17_x86_64.manylinux2014_x86_64", "2.28"),
        ("manylinux_2_34_x86_64", "2.34"),
        ("manylinux_2_31_aarch64.manylinux_2_39_aarch64", "2.31"),
    ],
)
def test_the_glibc_that_a_wheel_needs(tag, glibc):
    assert str(wheels.glibc_of(Path(f"one-1-py3-none-{tag}.whl"))) == glibc
