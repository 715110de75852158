"""The dashboard: a narrow row for each run, summed by day, and plots of those sums."""
