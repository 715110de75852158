"""Signing in through the hospital's directory (LDAP) or its identity provider (OpenID Connect)."""
