"""A hospital's export, imported beside fhir.resources and the ORM. See docs/performance.md."""

from tests.benchmarks.ward import OWN_SERVERS


def add_arguments(parser):
    about = "in the first import; each later one is a tenth of it (default 1,000,000)"
    parser.add_argument("--resources", type=int, default=1_000_000, metavar="N", help=about)
    about = "resources of each kind of file that the peer gets (default 10,000)"
    parser.add_argument("--sample", type=int, default=10_000, metavar="N", help=about)


def environment(options):
    return OWN_SERVERS
