pytest_plugins = [
    "tests.browser",
    "tests.bucket",
    "tests.cluster",
    "tests.emptying",
    "tests.fhir_validator",
    "tests.people",
    "tests.scripted_model",
    "tests.trail",
]
