"""The claim checker on the model-labelled pairs. The method is in docs/evaluation.md."""

NEEDS_SERVICES = False


def add_arguments(parser):
    parser.add_argument("--misses", action="store_true", help="list the pairs judged wrongly")
