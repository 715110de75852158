"""Django's settings. What a hospital may change comes from the environment: docs/operations.md."""

from ipaddress import ip_network
from pathlib import Path
from typing import Any

import django_stubs_ext
import environ
from csp.constants import NONE, SELF

from governance.secrets import given, url
from portal.config import files
from portal.config.home import home, secret
from portal.config.installed import *  # noqa: F403
from portal.launcher.cache import cache
from portal.signin.settings import *  # noqa: F403

django_stubs_ext.monkeypatch()
env = environ.Env()

# A wheel carries templates, static files and translations inside `portal`; a checkout, beside it.
PORTAL = Path(__file__).resolve().parent.parent
ASSETS = PORTAL if (PORTAL / "templates").is_dir() else PORTAL.parent

# A restored file has any earlier keys on further lines.
SECRET_KEY, *SECRET_KEY_FALLBACKS = (
    [key] if (key := given("COUNTERSIGN_SECRET_KEY")) else secret("django", length=48).splitlines()
) + given("COUNTERSIGN_OLD_SECRET_KEYS").replace(",", " ").split()
DEBUG = False
ALLOWED_HOSTS = ["localhost", "127.0.0.1", *env.list("COUNTERSIGN_HOSTS", default=[])]

ROOT_URLCONF = "portal.config.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "portal.config.context.rights",
                "portal.signin.sessions.for_pages",
            ]
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

# The launcher sets both URLs where a hospital has not. The defaults reach no server: they let
# checks that need none, such as mypy's, load these settings.
DATABASES: dict[str, dict[str, Any]] = {
    "default": env.db_url_config(
        url("DATABASE_URL", default="postgres://%2Fnonexistent/countersign")
    )
}
DATABASES["default"]["ENGINE"] = "portal.config.database"
# The pool closes one unused connection in each `max_idle` seconds.
POOL = {"min_size": 1, "max_size": 16, "max_idle": 15}
DATABASES["default"].setdefault("OPTIONS", {})["pool"] = POOL
DATABASES["default"]["OPTIONS"]["prepare_threshold"] = 0  # For `governance/statements.py`.
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
REDIS_URL = url("REDIS_URL", default="unix:///nonexistent")
CACHES = {
    "default": {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": REDIS_URL},
    # For `{% cache %}`: what changes only with the code, and so must not outlive a process.
    "template_fragments": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 100},
    },
}

RUN_LEASE_SECONDS = env.float("COUNTERSIGN_LEASE_SECONDS", default=30)
BATCH_LANES = env.int("COUNTERSIGN_BATCH_LANES", default=4)  # Batch runs at once, in each worker.
SAMPLE_PERCENT = env.float("COUNTERSIGN_SAMPLE_PERCENT", default=5)  # Of runs, for quality review.

CELERY_BROKER_URL = REDIS_URL
CELERY_TASK_IGNORE_RESULT = True
# There is none. Each new thread, and so each request, would search all packages for its own.
CELERY_RESULT_BACKEND_THREAD_SAFE = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
# Whoever sends a task while Redis is away is told at once. Workers keep trying to reconnect.
CELERY_BROKER_TRANSPORT_OPTIONS = {"max_retries": 0, "socket_connect_timeout": 1}

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}"}
    for name in ("MinimumLengthValidator", "CommonPasswordValidator", "NumericPasswordValidator")
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "login"
ANONYMOUS_USER_NAME = None
# Object rights are asked for through `governance.access` alone, never through `has_perm`.
SILENCED_SYSTEM_CHECKS = ["guardian.W001"]
SIMPLE_HISTORY_REVERT_DISABLED = True

if env.bool("COUNTERSIGN_BEHIND_TLS", default=False):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_SSL_REDIRECT = SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_REDIRECT_EXEMPT = ["^health/?$", "^metrics$", "^static/"]  # Asked behind the proxy.

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],  # Bootstrap draws its form controls with data URLs.
        "base-uri": [NONE],
        "object-src": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

LANGUAGE_CODE = "zh-hans"
LANGUAGES = [("zh-hans", "中文"), ("en", "English")]
FORMAT_MODULE_PATH = "portal.config.formats"
LOCALE_PATHS = [ASSETS / "locale"]
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
SERVESTATIC_USE_FINDERS = True
STORAGES, MEDIA_ROOT = files.storages(), files.media_root()
FILES_ARE_SHARED, FILE_COPIES = files.are_shared(), home() / "copies"
FILE_UPLOAD_MAX_MEMORY_SIZE = 10 * 2**20  # A larger request goes to disk, as no recording may.
DATA_UPLOAD_MAX_NUMBER_FILES = 1000
LIBRARY_INDEX = home() / "index"
ENCODERS = cache() / "encoders"
SPEECH_MODELS = cache() / "speech"
MODEL_KEYS = home() / "model-keys"
PROXIES = [ip_network(each.strip()) for each in env.list("COUNTERSIGN_PROXIES", default=[])]
AUDIT_KEYS = (
    given("COUNTERSIGN_AUDIT_KEYS").replace(",", " ").split() or secret("audit").splitlines()
)
AUDIT_CHECKPOINTS = Path(env.str("COUNTERSIGN_CHECKPOINTS", default="") or home() / "checkpoints")

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["portal.signin.api.TokenAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["portal.signin.api.WithinScope"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["portal.config.parsers.JSONParser"],
    "DEFAULT_PAGINATION_CLASS": "rest_framework.pagination.PageNumberPagination",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "portal.config.api.handle_exception",
    "PAGE_SIZE": 100,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Countersign",
    "VERSION": "1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": [
        "drf_spectacular.hooks.postprocess_schema_enums",
        "portal.config.schema.with_refusals",
    ],
    "ENUM_NAME_OVERRIDES": {"ProductLanguageEnum": "governance.accounts.languages.CHOICES"},
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "portal.config.logs.DiscreetFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "loggers": {"django": {"handlers": []}},  # Django's own would mail a fault with its request.
    "root": {"handlers": ["stderr"], "level": "WARNING"},
}
