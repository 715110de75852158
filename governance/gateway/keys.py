from governance import secrets
from governance.gateway.failures import ModelFailure


def required(name: str) -> str:
    """The API key of this name."""
    if (key := secrets.read(name)) is None:
        raise ModelFailure("no_key")
    return key
