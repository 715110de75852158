"""The sampled queue: who may open it, what is in it, and scoring and correcting."""
