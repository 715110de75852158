from urllib.parse import quote

import pytest
from django.core.exceptions import ImproperlyConfigured

from governance import secrets

PRIVATE = "a-private/value-of-ours"


@pytest.fixture(autouse=True)
def folder(settings, tmp_path):
    settings.MODEL_KEYS = tmp_path / "keys"
    secrets.folder().mkdir()
    return secrets.folder()


def test_a_name_reaches_nothing_else(folder, monkeypatch):
    elsewhere = folder.with_name("secret")
    elsewhere.write_text("private")
    monkeypatch.setenv("COUNTERSIGN_SECRET_KEY", "private")
    for name in ("../secret", str(elsewhere), "DATABASE_URL", "COUNTERSIGN_SECRET_KEY", ""):
        assert secrets.read(name) is None


@pytest.mark.parametrize("whose", ["django", "audit", "database", "redis", "ldap", "oidc"])
def test_the_installations_own_secrets_are_no_api_keys(whose, folder, settings, monkeypatch):
    folder.with_name("own").write_text(PRIVATE)
    (folder / "linked").symlink_to(folder.with_name("own"))
    (folder / "url").write_text(url := f"redis://:{quote(PRIVATE, safe='')}@cache/0")
    (folder / "vendor").write_text("sk-1")
    assert secrets.read("linked") == PRIVATE
    {
        "django": lambda: setattr(settings, "SECRET_KEY", PRIVATE),
        "audit": lambda: setattr(settings, "AUDIT_KEYS", ["newer", PRIVATE]),
        "database": lambda: monkeypatch.setitem(settings.DATABASES["default"], "PASSWORD", PRIVATE),
        "redis": lambda: setattr(settings, "REDIS_URL", url),
        "ldap": lambda: monkeypatch.setenv(secrets.LDAP_PASSWORD, PRIVATE),
        "oidc": lambda: monkeypatch.setenv(f"{secrets.OIDC_SECRET}_FILE", str(folder / "linked")),
    }[whose]()
    assert [secrets.read(name) for name in ("linked", "url", "vendor")] == [None, None, "sk-1"]


def test_a_variable_or_its_file(tmp_path, monkeypatch):
    assert secrets.given("WARD_PASSWORD") == ""
    monkeypatch.setenv("WARD_PASSWORD_FILE", str(tmp_path / "hunter2"))
    with pytest.raises(ImproperlyConfigured, match="WARD_PASSWORD_FILE") as refusal:
        secrets.given("WARD_PASSWORD")
    assert "hunter2" not in str(refusal.value)
    (tmp_path / "hunter2").write_text("口令 one\r\n", "utf-8-sig")
    assert secrets.given("WARD_PASSWORD") == "口令 one"
    monkeypatch.setenv("WARD_PASSWORD", "two")
    assert secrets.given("WARD_PASSWORD") == "two"


@pytest.mark.parametrize("password", ["hun/ter2", "12#hunter", "hun?ter2", "[hunter]2"])
def test_a_url_that_its_password_breaks_is_not_quoted(password, monkeypatch):
    monkeypatch.setenv("WARD_URL", f"postgres://me:{password}@db:5432/ward")
    with pytest.raises(ImproperlyConfigured, match="WARD_URL") as refusal:
        secrets.url("WARD_URL", default="")
    assert ("hun" in str(refusal.value), refusal.value.__context__) == (False, None)
    monkeypatch.setenv("WARD_URL", mended := f"postgres://me:{quote(password, '')}@db/w?user=a@b")
    assert secrets.url("WARD_URL", default="") == mended
