import errno
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property
from typing import Any

from boto3.exceptions import Boto3Error
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from django.core.files import File
from s3transfer.exceptions import RetriesExceededError
from storages.backends.s3 import S3Storage

from governance.files.faults import StoreFault


@contextmanager
def _as_os_errors() -> Iterator[None]:
    try:
        yield
    except ClientError as error:
        status = error.response["ResponseMetadata"]["HTTPStatusCode"]
        code = error.response.get("Error", {}).get("Code")
        raise StoreFault(errno.EIO, f"HTTP {status} ({code})") from error
    except (BotoCoreError, Boto3Error, RetriesExceededError) as error:
        raise StoreFault(errno.EIO, type(error).__name__) from error


class Bucket(S3Storage):  # type: ignore[misc]
    def get_default_settings(self) -> dict[str, Any]:
        config = Config(
            s3={"addressing_style": "path"},
            proxies={},  # A proxy is the way out of a hospital, never the way across it.
            connect_timeout=3,
            read_timeout=20,
            retries={"mode": "standard", "total_max_attempts": 2},
            max_pool_connections=64,
            # Amazon's newer checksums are refused by many servers that are otherwise compatible.
            request_checksum_calculation="when_required",
            response_checksum_validation="when_required",
        )
        return {
            **super().get_default_settings(),
            "client_config": config,
            "verify": ssl.get_default_verify_paths().cafile,  # With the hospital's own authority.
            "max_memory_size": 8 * 2**20,
            "security_token": None,
            "session_profile": None,
        }

    @cached_property
    def connection(self) -> Any:
        """One for all threads: each request has a new thread, and a client is slow to make."""
        return super().connection

    @_as_os_errors()
    def _open(self, name: str, mode: str = "rb") -> Any:
        return super()._open(name, mode).open()  # Which fetches it now, and not at the first read.

    @_as_os_errors()
    def _save(self, name: str, content: "File[bytes]") -> str:
        return str(super()._save(name, File(content)))  # Without the type that its sender claimed.

    @_as_os_errors()
    def delete(self, name: str) -> None:
        super().delete(name)

    @_as_os_errors()
    def exists(self, name: str) -> bool:
        return bool(super().exists(name))

    @_as_os_errors()
    def listdir(self, name: str) -> Any:
        return super().listdir(name)

    @_as_os_errors()
    def size(self, name: str) -> int:
        return int(super().size(name))

    @_as_os_errors()
    def get_modified_time(self, name: str) -> datetime:
        return super().get_modified_time(name)  # type: ignore[no-any-return]
