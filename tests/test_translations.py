"""Chinese and English are equal: every string in the source has its Chinese, and no more."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from babel.messages.pofile import read_po
from django.urls import reverse

from tests.browser import unavailable

ROOT = Path(__file__).resolve().parent.parent
CATALOGUE = Path("locale/zh_Hans/LC_MESSAGES/django.po")
PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[sd]")


def messages_in(folder):
    with (folder / CATALOGUE).open("rb") as file:
        return {(message.context, message.id): message for message in read_po(file) if message.id}


def test_the_catalogue_holds_exactly_the_strings_of_the_source(tmp_path):
    if not shutil.which("xgettext"):
        unavailable("Finding the strings to translate needs gettext, and it is not on PATH.")
    for name in ("portal", "agents", "knowledge", "governance", "templates"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("*.pyc"))
    (tmp_path / "locale").mkdir()
    command = [sys.executable, "-m", "django", "makemessages", "--locale=zh_Hans"]
    subprocess.run(command, cwd=tmp_path, env={"PATH": os.environ["PATH"]}, check=True)
    assert messages_in(tmp_path).keys() == messages_in(ROOT).keys()


def test_no_string_hides_from_gettext_inside_an_f_string():
    folders = ("portal", "agents", "knowledge", "governance")
    files = (file for folder in folders for file in (ROOT / folder).rglob("*.py"))
    assert [file for file in files if re.search(r"\{(_|\w*gettext)\(", file.read_text())] == []


def test_every_string_is_translated_with_its_placeholders():
    for message in messages_in(ROOT).values():
        original = message.id[-1] if message.pluralizable else message.id
        chinese = message.string[0] if message.pluralizable else message.string
        assert chinese, original
        assert not message.fuzzy, original
        assert sorted(PLACEHOLDER.findall(chinese)) == sorted(PLACEHOLDER.findall(original))


@pytest.mark.parametrize(("language", "words"), [("zh-CN", "审签"), ("en-GB", "Countersign")])
def test_a_page_is_in_the_browsers_language(client, db, language, words):
    assert words in client.get(reverse("login"), headers={"Accept-Language": language}).text
