"""A complaint, and the sealed snapshot of all that is held about its patient."""
