"""Every relative link in the manual leads to a file, and to a heading where it names one."""

import re
from functools import cache
from pathlib import Path
from urllib.parse import unquote

ROOT = Path(__file__).parent.parent


@cache
def prose_of(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)


def anchors_of(page):
    """As GitHub spells them."""
    headings = re.findall(r"^#+ (.+)", prose_of(page), flags=re.MULTILINE)
    plain = (re.sub(r"\]\(.*?\)", "", each).lower() for each in headings)
    return {re.sub(r"[^\w\- ]", "", each).replace(" ", "-") for each in plain}


def links_in(page):
    for link in re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose_of(page))):
        if not re.match(r"\w+:", link):
            path, _sign, anchor = unquote(link).partition("#")
            yield link, (page.parent / path).resolve() if path else page, anchor


def test_links_resolve():
    pages = [*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")]
    links = [(page, *each) for page in pages for each in links_in(page)]
    assert len(links) > len(pages)
    assert not [
        f"{page.relative_to(ROOT)}: {link}"
        for page, link, target, anchor in links
        if not target.exists() or (anchor and anchor not in anchors_of(target))
    ]
