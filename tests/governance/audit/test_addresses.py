from ipaddress import ip_network

import pytest
from hypothesis import given
from hypothesis import strategies as st

from governance.audit.addresses import client_address

PROXIES = [ip_network("127.0.0.1"), ip_network("10.9.0.0/24")]


@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("192.0.2.7", "198.51.100.1", "192.0.2.7"),
        ("127.0.0.1", "", "127.0.0.1"),
        ("127.0.0.1", "192.0.2.7, 10.9.0.2", "192.0.2.7"),
        ("::ffff:127.0.0.1", "192.0.2.7:51000", "192.0.2.7"),
        ("127.0.0.1", "[2001:DB8::1]:443", "2001:db8::1"),
        ("127.0.0.1", "fe80::1%any text", "fe80::1"),
        ("127.0.0.1", "192.0.2.7, unknown", "127.0.0.1"),
        ("", "192.0.2.7", ""),
    ],
)
def test_the_client_is_the_last_hop_that_is_no_proxy(peer, forwarded, client):
    assert client_address(peer, forwarded, PROXIES) == client


@given(st.text() | st.lists(st.ip_addresses().map(str)).map(",".join))
def test_nothing_that_a_client_sends_changes_its_address(sent):
    assert client_address("192.0.2.7", sent, PROXIES) == "192.0.2.7"
    assert client_address("127.0.0.1", f"{sent}, 192.0.2.7", PROXIES) == "192.0.2.7"
