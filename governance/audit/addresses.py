"""Where a request came from. Any client can send `X-Forwarded-For`, so only a proxy is believed."""

from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address


def client_address(peer: str, forwarded: str, proxies: Sequence[IPv4Network | IPv6Network]) -> str:
    """Each proxy adds its own peer on the right, so the client is the last that is not a proxy."""
    client = _parsed(peer)
    for hop in reversed(forwarded.split(",")):
        is_proxy = client and any(client in network for network in proxies)
        if not is_proxy or not (earlier := _parsed(hop)):
            break
        client = earlier
    return str(client or "")


def _parsed(hop: str) -> IPv4Address | IPv6Address | None:
    """Some proxies add the port, and a dual-stack socket writes IPv4 as IPv6."""
    text = hop.strip()
    if text.startswith("["):
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    try:
        address = ip_address(text.partition("%")[0])  # A zone may be any text.
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
