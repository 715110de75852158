"""One folder with all that a machine without a network needs: Python, programs and models."""
