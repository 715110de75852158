"""PubMed, through NCBI's E-utilities: ESearch for the ids, then EFetch for their abstracts."""

from collections import deque
from collections.abc import Iterator, Sequence
from threading import Lock
from time import monotonic, sleep
from typing import Any

import httpx

from agents.tools import limits
from agents.tools.channel import Channel
from agents.tools.failures import ToolFailure
from agents.tools.searching.hits import MOST_HITS, Hit

DAYS = 5 * 365
SOUND = 'hasabstract NOT "retracted publication"[pt]'
WITHOUT_KEY, WITH_KEY = 3, 10  # Requests a second, as NCBI allows.
ADDRESS = "https://pubmed.ncbi.nlm.nih.gov/{}/"

_sent: deque[float] = deque(maxlen=WITH_KEY)
_turns = Lock()


def search(channel: Channel, terms: Sequence[str]) -> list[Hit]:
    term = " AND ".join([*(f"({each})" for each in terms), SOUND])
    recent = {"datetype": "pdat", "reldate": str(DAYS), "sort": "relevance"}
    found = limits.parse(
        _get(channel, "esearch", term=term, retmode="json", retmax=MOST_HITS, **recent)
    )
    try:  # An outage comes as a 200 with "ERROR" and no list, which must not read as "none".
        ids = [str(int(each)) for each in found["esearchresult"]["idlist"]][:MOST_HITS]
    except (LookupError, TypeError, ValueError):
        raise ToolFailure("malformed") from None
    if not ids:
        return []
    hits = {h.id: h for h in articles_in(_get(channel, "efetch", id=",".join(ids), retmode="xml"))}
    return [hits[id_] for id_ in ids if id_ in hits]


def articles_in(text: str) -> Iterator[Hit]:
    """Its DTD is not fetched, and no entity is expanded."""
    from lxml import etree

    parser = etree.XMLParser(resolve_entities=False, no_network=True, encoding="utf-8")
    try:
        root = etree.fromstring(text.encode(), parser)
    except etree.XMLSyntaxError:
        raise ToolFailure("malformed") from None
    if root.tag != "PubmedArticleSet":
        raise ToolFailure("malformed")
    for cited in root.iterfind("PubmedArticle/MedlineCitation"):
        if "Retracted Publication" in map(_words, cited.iterfind(".//PublicationType")):
            continue
        parts = cited.iterfind("Article/Abstract/AbstractText")
        pmid, date = _words(cited.find("PMID")), cited.find("Article/Journal/JournalIssue/PubDate")
        yield Hit(
            id=pmid,
            address=ADDRESS.format(pmid),
            title=_words(cited.find("Article/ArticleTitle")).rstrip("."),
            text="\n".join(": ".join(filter(None, [p.get("Label"), _words(p)])) for p in parts),
            publisher=_words(cited.find("Article/Journal/Title")),
            date=_words(date),  # A day, or a `MedlineDate` such as "2024 Winter".
        )


def _words(element: Any) -> str:
    """With those in italics and the like. A power stays one: 10<sup>9</sup> is not 109."""
    if element is None:
        return ""
    for raised in element.iter("sup"):
        raised.text = f"^{raised.text or ''}"
    return " ".join("".join(element.itertext()).split())


def _get(channel: Channel, utility: str, **asked: str | int) -> str:
    key = {"api_key": channel.key} if channel.key else {}  # NCBI reads it there, not in a header.
    parameters = {"db": "pubmed", **asked, "tool": "countersign", **key}
    url = f"{channel.home.address}/{utility}.fcgi"
    _wait_for_a_turn(WITH_KEY if key else WITHOUT_KEY)
    return channel.text(httpx.Request("GET", url, params=parameters))


def _wait_for_a_turn(a_second: int) -> None:
    """Within this process. With more workers NCBI may still refuse one, which is then a gap."""
    with _turns:
        now = monotonic()
        _sent.append(max(now, _sent[-a_second] + 1) if len(_sent) >= a_second else now)
        due = _sent[-1]
    sleep(due - now)
