"""Two web servers and two workers, as on four machines, behind nginx as `deploy/` configures it.

Each has a data folder of its own, and is started by the real command. They share PostgreSQL, Redis
and a bucket; and the cache of downloaded programs and models, which on real machines are equal.
"""

import os
import shutil
import ssl
import sys
from collections import Counter
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import httpx
import pytest
import trustme
from django.conf import settings
from django.core.management import CommandError

from portal.launcher import ports, roll_call
from portal.launcher.crew import Crew, Program
from tests.browser import unavailable
from tests.bucket import files_as_in

DEPLOY = Path(__file__).resolve().parents[1] / "deploy"
COUNTERSIGN = Path(sys.executable).with_name("countersign")
NGINX = """
daemon off; master_process off; pid nginx-id; events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .;
    scgi_temp_path .;
    {site}
}}
"""


@dataclass
class Cluster:
    crew: Crew
    address: str
    plain_address: str
    trust: ssl.SSLContext
    environment: dict[str, str]
    web_ports: dict[str, int]

    def client(self):
        return httpx.Client(base_url=self.address, verify=self.trust, trust_env=False, timeout=60)

    @property
    def access_log(self):
        return (self.crew.folder / "access.log").read_text()

    def requests_by_server(self):
        return Counter(line.rsplit(":", 1)[-1] for line in self.access_log.splitlines())

    @property
    def logs(self):
        return [program.log for program in self.crew.programs.values()]


def shared_by_all(bucket):
    return {
        **os.environ,
        **bucket,
        "COUNTERSIGN_SECRET_KEY": settings.SECRET_KEY,
        "COUNTERSIGN_AUDIT_KEYS": ",".join(settings.AUDIT_KEYS),
        "COUNTERSIGN_BEHIND_TLS": "true",
        "COUNTERSIGN_PROXIES": ports.LOOPBACK,
        "COUNTERSIGN_MODEL": "none",
    }


@contextmanager
def running_cluster(bucket, **more):
    """All four start at the same moment."""
    if not (nginx := shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")):
        unavailable("This needs nginx, and there is none on PATH.")
    with Crew(f"test-cluster-{os.urandom(4).hex()}") as crew:
        cluster = Cluster(
            crew,
            address=f"https://{ports.LOOPBACK}:{crew.port('https')}",
            plain_address=f"http://{ports.LOOPBACK}:{crew.port('http')}",
            trust=_certify(crew.folder),
            environment=shared_by_all(bucket) | more,
            web_ports={name: crew.port(name) for name in ("web-1", "web-2")},
        )
        webs = [_machine(cluster, n, "web", f"--port={p}") for n, p in cluster.web_ports.items()]
        machines = [*webs, *(_machine(cluster, f"worker-{n}", "worker") for n in (1, 2))]
        try:
            crew.start(*machines)
        except CommandError as failure:  # The logs are gone by the time that anyone looks.
            failure.add_note("".join(machine.log.read_text() for machine in machines))
            raise
        crew.start(_proxy(cluster, nginx))
        yield cluster


@pytest.fixture(scope="session")
def _cluster(django_db_setup, redis_server, new_bucket):
    """With COUNTERSIGN_TEST_CLUSTER=1, it stands behind `worker`, `site` and `page`."""
    with (
        files_as_in(bucket := new_bucket()),
        running_cluster(bucket) as cluster,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setenv("NODE_EXTRA_CA_CERTS", str(cluster.crew.folder / "authority.pem"))
        yield cluster


def _machine(cluster, name, *arguments):
    def answers():
        """The roll names a worker's own process, and the child of a web server's."""
        if not (process := cluster.crew.process(name)):
            return False
        ours = {str(each.pid) for each in (process, *process.children())}
        return any(member.name.rpartition(":")[2] in ours for member in roll_call.call().members)

    home = cluster.crew.folder / name
    (temporary := home / "tmp").mkdir(parents=True)
    own = {"COUNTERSIGN_HOME": str(home), "TMPDIR": str(temporary)}
    return Program(name, [COUNTERSIGN, *arguments], answers, env=cluster.environment | own)


def _certify(folder):
    authority, trust = trustme.CA(), ssl.create_default_context()
    issued = authority.issue_cert(ports.LOOPBACK)
    issued.cert_chain_pems[0].write_to_path(folder / "certificate.pem")
    issued.private_key_pem.write_to_path(folder / "key.pem")
    authority.cert_pem.write_to_path(folder / "authority.pem")
    authority.configure_trust(trust)
    return trust


def _proxy(cluster, nginx):
    """Only ports and paths differ from the shipped files."""
    folder = cluster.crew.folder
    site = "".join(file.read_text() for file in sorted((DEPLOY / "nginx").glob("*.conf")))
    for shipped, ours in {
        "listen 80": f"listen {cluster.plain_address.removeprefix('http://')}",
        "listen 443": f"listen {cluster.address.removeprefix('https://')}",
        ":8001;": f":{cluster.web_ports['web-1']};",
        ":8002;": f":{cluster.web_ports['web-2']};",
        "/etc/countersign/tls": str(folder),
        "/var/log/nginx": str(folder),
    }.items():
        assert shipped in site
        site = site.replace(shipped, ours)
    (folder / "nginx.conf").write_text(NGINX.format(site=site))

    def answers():
        with suppress(httpx.TransportError), cluster.client() as client:
            return client.get("/static/icon.svg").is_success

    command = [nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    return Program("nginx", command, answers)
