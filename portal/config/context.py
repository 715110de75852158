from django.http import HttpRequest

from governance.access.rights import Right, holds, over_notes
from governance.accounts.models import User


def rights(request: HttpRequest, *categories: str) -> dict[str, dict[str, bool]]:
    """`may.draft` and the like, to offer only what will work. Actions check for themselves.

    A page about one note gives its categories, since a nurse drafts and signs some.
    """
    user = getattr(request, "user", None)  # An unknown host is refused before anyone signs in.
    needed = {r: r for r in Right} | {
        r: over_notes(r, *categories) for r in (Right.DRAFT, Right.SIGN)
    }
    return {
        "may": {
            r.name.lower(): isinstance(user, User) and holds(user, n) for r, n in needed.items()
        }
    }
