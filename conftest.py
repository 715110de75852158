pytest_plugins = ["tests.browser", "tests.people", "tests.scripted_model", "tests.trail"]
