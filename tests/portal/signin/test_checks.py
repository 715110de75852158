import pytest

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
        ("RATE_LIMITS", {"api": 0}, "RATE_API"),
    ],
)
def test_a_mistake_is_named_and_no_secret_is(way, mistake, named, settings):
    settings.LDAP, settings.OIDC = settings.LDAP | DIRECTORY, settings.OIDC | PROVIDER
    assert settings_of_signing_in() == []
    setattr(settings, way, getattr(settings, way) | mistake)
    (error,) = settings_of_signing_in()
    assert named in error.msg
    assert "hunter2" not in error.msg
