"""De-identification: what it finds, what it spares, and how fast. See docs/privacy.md."""

NEEDS_SERVICES = False


def add_arguments(parser):
    parser.add_argument("--tuning", action="store_true", help="use the set that rules are tuned on")
    parser.add_argument("--misses", action="store_true", help="list what was missed or masked")
