"""From a sentence of a document back to the request that began it."""
