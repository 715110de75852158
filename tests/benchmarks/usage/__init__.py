"""The dashboard of use, over two years of synthetic runs."""


def add_arguments(parser):
    about = "counted before anything is measured (default 200,000)"
    parser.add_argument("--runs", type=int, default=200_000, metavar="N", help=about)
