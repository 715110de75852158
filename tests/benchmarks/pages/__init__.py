"""Every page and read call as each role, and the commands, in a large hospital and a tenth."""


def add_arguments(parser):
    parser.add_argument(
        "--patients",
        type=int,
        nargs="+",
        default=[10_000, 100_000],
        help="the sizes; each patient has 100 facts, a passage and 50 audit events",
    )
    parser.add_argument("--only", default="", help="a regular expression for the routes to time")
