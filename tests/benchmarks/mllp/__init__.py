"""HL7 v2 over MLLP: one sender that waits for each acknowledgement, as senders do."""


def add_arguments(parser):
    about = (
        "each with an admission, 3 orders, 5 reports of 10 results and a discharge (default 100)"
    )
    parser.add_argument("--stays", type=int, default=100, metavar="N", help=about)
