"""Every page, admin list and read call, as each role, in a large hospital and a tenth of it."""


def add_arguments(parser):
    parser.add_argument(
        "--patients",
        type=int,
        nargs="+",
        default=[10_000, 100_000],
        help="the sizes; each patient has 100 facts, a passage and 50 audit events",
    )
    parser.add_argument("--only", default="", help="a regular expression for the routes to time")
