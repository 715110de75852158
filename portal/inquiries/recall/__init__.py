"""Which signed documents used one version of something."""
