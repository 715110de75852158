"""Is it helping? Figures of use, doctors' opinions, a sampled queue and the examples it yields.

Only `usage` is open to information staff, and it holds nothing but counts.
"""
