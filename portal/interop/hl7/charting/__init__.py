"""Updates laid over what the chart holds, and handed to the one write path."""
