"""Whether a reply is only a part of the answer, and where the next part is."""

import re
from collections.abc import Iterator
from typing import Any

import httpx

MOST_PAGES = 10
NEXT = re.compile(r"(?:@odata\.)?next(?:url|link|href|page(?:url|token)?|cursor|token)?")
MORE = re.compile(r"has(?:more|next(?:page)?)|more|(?:is)?truncated|(?:continuation|page)token")
TOTAL = re.compile(r"total(?:count|elements|results|items|rows|records)?|recordcount|count")
PAGES = re.compile(r"totalpages?|pagecount|pages")
ADDRESS = re.compile(r"https?://|[/?]")


def usual_sign(reply: Any, *, pages: int = 1) -> Any:
    """As servers usually show it: an address, a cursor or True. `pages` have been read."""
    fields = list(_fields(reply))
    lists = [value for _name, value in fields if isinstance(value, list)]
    for name, value in fields:
        if NEXT.fullmatch(name) and (
            sign := value.get("href") if isinstance(value, dict) else value
        ):
            return sign
        for link in value if name in ("link", "links") and isinstance(value, list) else ():
            if isinstance(link, dict) and "next" in (link.get("relation"), link.get("rel")):
                return link.get("url") or link.get("href") or True
    most = {TOTAL: max(map(len, lists), default=0), PAGES: 1} if lists and pages == 1 else {}
    return any(
        (MORE.fullmatch(name) and value not in (None, False, "", "false", "0"))
        or any(kind.fullmatch(name) and _exceeds(value, count) for kind, count in most.items())
        for name, value in fields
    )


def following(sign: Any, first: httpx.Request, *, may_move_to: str = "") -> httpx.Request | None:
    """A reply may lead on through the same operation, and to no other.

    `may_move_to` is the server's base path, where FHIR servers keep later pages. Without it, the
    first request's arguments must stay as they were, since they say whose records these are.
    """
    if first.method != "GET" or not (isinstance(sign, str) and ADDRESS.match(sign)):
        return None
    try:
        url = first.url.join(sign)
    except httpx.InvalidURL:
        return None
    paths = {first.url.path, may_move_to or first.url.path}
    is_here = (url.scheme, url.netloc, url.userinfo) == (first.url.scheme, first.url.netloc, b"")
    if not (is_here and url.path.rstrip("/") in {path.rstrip("/") for path in paths}):
        return None
    is_same = all(url.params.get_list(k) == first.url.params.get_list(k) for k in first.url.params)
    return httpx.Request("GET", url, headers=first.headers) if is_same or may_move_to else None


def _fields(reply: Any, depth: int = 3) -> Iterator[tuple[str, Any]]:
    """Of the envelope. Those of the entries say nothing of pages."""
    for name, value in reply.items() if isinstance(reply, dict) and depth else ():
        yield re.sub("[_-]", "", name).lower(), value
        yield from _fields(value, depth - 1)


def _exceeds(value: Any, count: int) -> bool:
    return bool(re.fullmatch("[0-9]{1,12}", str(value))) and int(value) > count
