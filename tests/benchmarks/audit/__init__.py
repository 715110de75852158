"""Eight writers with the sealer keeping up, and the compliance pages on a large trail."""

from tests.benchmarks.ward import OWN_SERVERS


def add_arguments(parser):
    about = "in the trail before anything is measured (default 5,000,000)"
    parser.add_argument("--events", type=int, default=5_000_000, metavar="N", help=about)
    about = "print PostgreSQL's plan for each page's slowest statement, on standard error"
    parser.add_argument("--plans", action="store_true", help=about)


def environment(options):
    return OWN_SERVERS
