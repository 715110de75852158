"""An S3 server that we did not write: SeaweedFS, from conda-forge. It checks every signature."""

import json
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from django.core.management import CommandError
from django.test import override_settings

from portal.config import files
from portal.launcher import ports
from portal.launcher.crew import Crew, Program
from portal.launcher.installs import Package, installed
from tests.browser import unavailable

SEAWEEDFS = Package("SeaweedFS", ("seaweedfs >=4.18,<5",))
SERVERS = ("master", "volume", "filer", "s3")


@contextmanager
def running_s3():
    """Yields a function that makes a bucket, and returns the environment that names it."""
    import boto3
    from botocore.config import Config
    from botocore.exceptions import BotoCoreError, ClientError

    with ThreadPoolExecutor(1) as thread:  # The installer's event loop cannot share Playwright's.
        weed = thread.submit(installed, SEAWEEDFS).result() / "weed"
    port = {f"{each}.port{kind}": ports.any_free() for each in SERVERS for kind in ("", ".grpc")}
    address, access, secret = f"http://127.0.0.1:{port['s3.port']}", "test", secrets.token_hex(16)
    once = Config(proxies={}, retries={"total_max_attempts": 1})
    keys = {"aws_access_key_id": access, "aws_secret_access_key": secret}
    client = boto3.client("s3", "us-east-1", endpoint_url=address, config=once, **keys)

    def answers():
        with suppress(BotoCoreError, ClientError):
            return bool(client.list_buckets())

    def new_bucket():
        client.create_bucket(Bucket=(name := f"files-{secrets.token_hex(4)}"))
        return {
            "COUNTERSIGN_FILES": f"{address}/{name}",
            "COUNTERSIGN_S3_ACCESS_KEY": access,
            "COUNTERSIGN_S3_SECRET_KEY": secret,
        }

    with Crew(f"test-s3-{port['s3.port']}") as crew:
        us = {"credentials": [{"accessKey": access, "secretKey": secret}], "actions": ["Admin"]}
        (crew.folder / "s3.json").write_text(json.dumps({"identities": [{"name": "us", **us}]}))
        command = [
            *(weed, "server", "-dir=.", "-ip=127.0.0.1", "-s3", "-s3.config=s3.json"),
            *("-master.peers=none", "-master.telemetry=false", "-s3.port.iceberg=0"),
            *("-master.volumeSizeLimitMB=64", "-volume.max=200", "-volume.minFreeSpace=0"),
            *(f"-{name}={number}" for name, number in port.items()),
        ]
        crew.start(Program("s3", command, answers, env={}))
        try:
            yield new_bucket
        finally:
            crew.process("s3").kill()  # It would take its time.
            for number in port.values():
                for socket in Path("/tmp").glob(f"seaweedfs-*-{number}.sock"):
                    socket.unlink(missing_ok=True)


@contextmanager
def files_as_in(environment):
    """This process's files are where the product's would be, with these variables."""
    with pytest.MonkeyPatch.context() as patch:
        for name, value in environment.items():
            patch.setenv(name, value)
        chosen = {"STORAGES": files.storages(), "MEDIA_ROOT": files.media_root()}
    with override_settings(**chosen, FILES_ARE_SHARED=True):
        yield


@pytest.fixture(scope="session")
def new_bucket():
    try:
        with running_s3() as new:
            yield new
    except CommandError as error:
        unavailable(str(error))


@pytest.fixture
def bucket(new_bucket):
    """`default_storage` is an empty bucket. Yields the variables that say so to another process."""
    with files_as_in(environment := new_bucket()):
        yield environment
