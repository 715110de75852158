"""Where uploads are kept: COUNTERSIGN_FILES names a folder, or a bucket by its address."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from governance.secrets import S3_SECRET, given
from portal.config.home import home

IN_A_FOLDER = {
    "default": {"BACKEND": "governance.files.folder.Folder"},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}


def media_root() -> Path:
    is_folder = _chosen() and "://" not in _chosen()
    return Path(_chosen()).expanduser().resolve() if is_folder else home() / "files"


def are_shared() -> bool:
    return bool(_chosen())


def storages() -> dict[str, Any]:
    if "://" not in _chosen():
        return IN_A_FOLDER
    bucket = {"BACKEND": "governance.files.bucket.Bucket", "OPTIONS": _place() | _keys()}
    return {**IN_A_FOLDER, "default": bucket}


def _chosen() -> str:
    return os.environ.get("COUNTERSIGN_FILES", "").strip()


def _place() -> dict[str, str]:
    parts = urlsplit(_chosen())
    bucket, _slash, folder = parts.path.strip("/").partition("/")
    is_plain = "@" not in _chosen() and not (parts.query or parts.fragment)
    if not (parts.scheme in ("http", "https") and parts.hostname and bucket and is_plain):
        raise ImproperlyConfigured(
            "COUNTERSIGN_FILES is a folder, or an address such as https://s3.example/BUCKET, "
            "with no password."
        )
    return {
        "endpoint_url": f"{parts.scheme}://{parts.netloc}",
        "bucket_name": bucket,
        "location": folder,
        "region_name": os.environ.get("COUNTERSIGN_S3_REGION") or "us-east-1",
    }


def _keys() -> dict[str, str]:
    """Without them, boto3 would look for others: in files, and at a cloud's metadata address."""
    keys = {"access_key": given("COUNTERSIGN_S3_ACCESS_KEY"), "secret_key": given(S3_SECRET)}
    if not all(keys.values()):
        raise ImproperlyConfigured(f"A bucket needs COUNTERSIGN_S3_ACCESS_KEY and {S3_SECRET}.")
    return keys
