"""The three CDS Hooks services, through the web server, on a small chart and two large ones."""

from pathlib import Path

from tests.benchmarks.ward import OWN_SERVERS


def add_arguments(parser):
    parser.add_argument("--data", type=Path, metavar="DIR", help="holds ddinter/ and names-en/")
    about = "timed, for each service and chart (default 30)"
    parser.add_argument("--calls", type=int, default=30, metavar="N", help=about)


def environment(options):
    return OWN_SERVERS
