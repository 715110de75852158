"""A record system's public keys, and the signatures that we take from them."""

from contextlib import suppress
from typing import Any

import orjson
from authlib.common.errors import AuthlibBaseError
from joserfc.errors import JoseError
from joserfc.jwk import ECKey, KeySet, RSAKey

# Never `none`, nor a shared secret, for which a public key could be passed off.
ALGORITHMS = [f"{family}{bits}" for family in ("ES", "RS", "PS") for bits in (256, 384, 512)]
LEEWAY_SECONDS = 60
# The last four are what comes of a token or a key of the wrong shape.
TOKEN_FAULTS = (JoseError, AuthlibBaseError, ValueError, TypeError, LookupError, AttributeError)
SHORTEST_RSA = 2048


def key_set(published: Any) -> KeySet:
    return KeySet.import_key_set(published)


def public_keys(text: str) -> list[RSAKey | ECKey]:
    """From a JWK Set, one JWK or a PEM. None at all, unless all are public and strong enough."""
    keys: list[Any] = []
    if text.lstrip().startswith("{"):
        with suppress(*TOKEN_FAULTS):
            given = orjson.loads(text)
            keys = key_set(given if "keys" in given else {"keys": [given]}).keys
    elif "PUBLIC KEY" in text and "PRIVATE" not in text:
        for kind in (RSAKey, ECKey):
            with suppress(*TOKEN_FAULTS):
                keys.append(kind.import_key(text.strip()))
    return keys if all(map(_is_fit, keys)) else []


def _is_fit(key: Any) -> bool:
    is_strong = isinstance(key, RSAKey) and key.public_key.key_size >= SHORTEST_RSA
    return (is_strong or isinstance(key, ECKey)) and not key.is_private
