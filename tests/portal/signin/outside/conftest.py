"""OpenLDAP's slapd on two loopback ports, one of them for TLS."""

import os
import shutil
import socket
import subprocess
import time
from base64 import b64encode
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest
import trustme

from governance import secrets
from tests.browser import unavailable

BASE = "dc=hospital,dc=example"
READER, READER_PASSWORD = f"cn=reader,{BASE}", "the reader's own password"
THEIRS = " 目录 pass(word)* "
DOCTORS = f"cn=doctors,{BASE}"
CONFIGURATION = """
include /etc/ldap/schema/core.schema
include /etc/ldap/schema/cosine.schema
include /etc/ldap/schema/inetorgperson.schema
modulepath /usr/lib/ldap
moduleload back_mdb
moduleload memberof
allow bind_anon_dn
TLSCertificateFile {folder}/server.pem
TLSCertificateKeyFile {folder}/server.key
database mdb
suffix {base}
directory {folder}
dbnosync
access to attrs=userPassword by anonymous auth
access to * by users read by anonymous auth
"""


def entry(dn, kind, **attributes):
    encoded = (f"{name}:: {b64encode(text.encode()).decode()}" for name, text in attributes.items())
    return "\n".join([f"dn: {dn}", f"objectClass: {kind}", *encoded, "", ""])


def person(uid, cn, **more):
    about = {"uid": uid, "cn": cn, "sn": cn, "userPassword": THEIRS, **more}
    return entry(f"cn={uid}{len(more)},{BASE}", "inetOrgPerson", **about)


ENTRIES = [
    entry(BASE, "domain", dc="hospital"),
    entry(READER, "person", cn="reader", sn="reader", userPassword=READER_PASSWORD),
    person("li.na", "Li Na", displayName="李娜", memberOf=DOCTORS),
    person("doctor", "Another Doctor"),
    person("twin", "One Twin"),
    person("twin", "The Other Twin", title="twin"),
]


def free_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        return held.getsockname()[1]


@pytest.fixture(scope="session")
def slapd(tmp_path_factory):
    program = shutil.which("slapd", path=os.pathsep.join([os.environ["PATH"], "/usr/sbin"]))
    if not (program and Path("/etc/ldap/schema").is_dir()):
        unavailable("The directory's tests need Debian's slapd.")
    folder, authority = tmp_path_factory.mktemp("slapd"), trustme.CA()
    authority.cert_pem.write_to_path(folder / "ca.pem")
    certificate = authority.issue_cert("127.0.0.1")
    certificate.cert_chain_pems[0].write_to_path(folder / "server.pem")
    certificate.private_key_pem.write_to_path(folder / "server.key")
    (config := folder / "slapd.conf").write_text(CONFIGURATION.format(folder=folder, base=BASE))
    subprocess.run([program, "-Tadd", "-f", config], input="".join(ENTRIES).encode(), check=True)
    ports = free_port(), free_port()
    plain, secure = f"ldap://127.0.0.1:{ports[0]}", f"ldaps://127.0.0.1:{ports[1]}"
    with subprocess.Popen([program, "-d0", "-f", config, "-h", f"{plain} {secure}"]) as server:
        while server.poll() is None:
            with (
                suppress(ConnectionRefusedError),
                socket.create_connection(("127.0.0.1", ports[1])),
            ):
                break
            time.sleep(0.02)
        yield SimpleNamespace(plain=plain, secure=secure, ca=str(folder / "ca.pem"))
        server.terminate()


@pytest.fixture
def directory(slapd, hospital, settings, monkeypatch):
    """The product's settings for it, which a test may change."""
    monkeypatch.setenv(secrets.LDAP_PASSWORD, READER_PASSWORD)
    settings.LDAP = settings.LDAP | {"URL": [slapd.plain], "BASE": BASE, "BIND_DN": READER}
    return settings.LDAP
