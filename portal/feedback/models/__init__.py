from portal.feedback.models.opinions import Objection, Rating, Reason
from portal.feedback.models.quality import Example, Sample, Score
from portal.feedback.models.usage import COUNTS, Day, Due, Usage

__all__ = [
    "COUNTS",
    "Day",
    "Due",
    "Example",
    "Objection",
    "Rating",
    "Reason",
    "Sample",
    "Score",
    "Usage",
]
