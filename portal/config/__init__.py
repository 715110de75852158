"""Settings, URLs, and the entry points of the web server and the worker."""

import gc

# Starting up, or reading one stay, makes tens of thousands of objects. With Python's defaults, a
# fifth of the time would go on searching them for cycles.
gc.set_threshold(50_000, 20, 20)
