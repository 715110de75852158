"""The pages of a compliance officer. Each records that they looked."""
