"""Orders that links bring enter the queue by themselves, and their reviews follow them."""
