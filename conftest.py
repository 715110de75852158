pytest_plugins = [
    "tests.browser",
    "tests.emptying",
    "tests.people",
    "tests.scripted_model",
    "tests.trail",
]
