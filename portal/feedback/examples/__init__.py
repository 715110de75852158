"""A corrected draft becomes an evaluation case or a training example."""
