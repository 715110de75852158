import pytest
from django.core.exceptions import ImproperlyConfigured

from portal.config import files


@pytest.mark.parametrize(
    "address",
    ["https://s3.example", "s3://files", "https://me:hunter2@s3.example/files", "https:///files"],
)
def test_an_address_that_names_no_bucket_is_refused_and_not_repeated(monkeypatch, address):
    monkeypatch.setenv("COUNTERSIGN_FILES", address)
    with pytest.raises(ImproperlyConfigured, match="an address such as") as refusal:
        files.storages()
    assert "hunter2" not in str(refusal.value)


def test_a_bucket_is_never_used_without_its_own_keys(monkeypatch):
    monkeypatch.setenv("COUNTERSIGN_FILES", "https://s3.example/files")
    monkeypatch.setenv("COUNTERSIGN_S3_ACCESS_KEY", "countersign")
    with pytest.raises(ImproperlyConfigured, match="COUNTERSIGN_S3_SECRET_KEY"):
        files.storages()
