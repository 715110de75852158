"""`countersign serve` with many doctors at work, its warm start, and its memory when idle."""

NEEDS_SERVICES = False  # The launcher starts and stops its own.


def add_arguments(parser):
    parser.add_argument("--doctors", type=int, default=100, help="at most 100 (the default)")
    parser.add_argument("--patients", type=int, default=3000, help="a third are in hospital")
    parser.add_argument("--seconds", type=int, default=60, help="for which requests are timed")
    about = "how many times faster than one patient in three minutes (default 1)"
    parser.add_argument("--haste", type=float, default=1, help=about)
