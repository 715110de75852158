from runpy import run_path

import pytest
from django.core.exceptions import ImproperlyConfigured

from portal.signin import settings as module
from portal.signin.checks import settings_of_signing_in

DIRECTORY = {"URL": ["ldaps://dc.example"], "BASE": "dc=example"}
PROVIDER = {"ISSUER": "https://sso.example/realm", "CLIENT_ID": "countersign"}


@pytest.mark.parametrize(
    ("way", "mistake", "named"),
    [
        ("LDAP", {"URL": ["ldap://me:hunter2@dc.example"]}, "LDAP_URL"),
        ("LDAP", {"URL": ["dc.example:389"]}, "LDAP_URL"),
        ("LDAP", {"BASE": ""}, "LDAP_BASE"),
        ("LDAP", {"FILTER": "(objectClass"}, "LDAP_FILTER"),
        ("LDAP", {"BIND_DN": "cn=reader"}, "LDAP_PASSWORD"),
        ("LDAP", {"GROUPS": {"surgeon": ["a"]}}, "surgeon"),
        ("OIDC", {"ISSUER": "https://me:hunter2@sso.example"}, "OIDC_ISSUER"),
        ("OIDC", {"ISSUER": "http://sso.example"}, "OIDC_ISSUER"),
        ("OIDC", {"CLIENT_ID": ""}, "OIDC_CLIENT_ID"),
        ("OIDC", {"GROUPS_CLAIM": "a:b"}, "OIDC_GROUPS_CLAIM"),
    ],
)
def test_a_mistake_is_named_and_no_secret_is(way, mistake, named, settings):
    settings.LDAP, settings.OIDC = settings.LDAP | DIRECTORY, settings.OIDC | PROVIDER
    assert settings_of_signing_in() == []
    setattr(settings, way, getattr(settings, way) | mistake)
    (error,) = settings_of_signing_in()
    assert named in error.msg
    assert "hunter2" not in error.msg


def test_the_environment_is_read_as_the_manual_says(monkeypatch):
    monkeypatch.setenv("COUNTERSIGN_IDLE_MINUTES", " 30")
    monkeypatch.setenv("COUNTERSIGN_TOTP_ROLES", "IT, compliance")
    monkeypatch.setenv("COUNTERSIGN_LDAP_ROLE_DOCTOR", "cn=a,dc=h;cn=b,dc=h;")
    read = run_path(module.__file__)
    assert (read["SESSION_COOKIE_AGE"], read["SECOND_FACTOR_ROLES"]) == (1800, ["it", "compliance"])
    assert read["LDAP"]["GROUPS"] == {"doctor": ["cn=a,dc=h", "cn=b,dc=h"]}
    for mistake in ("0", "-1", "ten", "1.5"):
        monkeypatch.setenv("COUNTERSIGN_RATE_API", mistake)
        with pytest.raises(ImproperlyConfigured, match="COUNTERSIGN_RATE_API"):
            run_path(module.__file__)
