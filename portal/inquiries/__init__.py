"""What a compliance officer does when something has gone wrong: replay, seal and recall.

It reads the chart, documents, runs and the trail, and changes none of them.
"""
