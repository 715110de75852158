"""What a compliance officer works in: the trail, who saw whom, changes, and three queues."""
