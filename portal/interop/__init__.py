"""Links to the hospital's own systems. Each protocol is an app below this one, which holds what
they share: approval, health, turns to poll, messages that wait, and the roster."""
