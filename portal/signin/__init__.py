"""How a person or a script proves who they are, and for how long that holds.

Passwords, lockout, the second factor, the directory and the identity provider, sessions, API tokens
and rate limits. What a person may then do is for `governance.access` to say.
"""
