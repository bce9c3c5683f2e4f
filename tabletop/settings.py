"""Django's settings. docs/hosting.md lists the environment variables that change them."""

from typing import Any
from urllib.parse import urlsplit

from csp.constants import NONE, SELF

from tabletop import __version__, environment

MIB = 1024 * 1024

DATA_DIR = environment.data_folder("TABLETOP_DATA_DIR")
SECRET_KEY = environment.secret_key("TABLETOP_SECRET_KEY", DATA_DIR)
DEBUG = environment.flag("TABLETOP_DEBUG")
TIME_ZONE = environment.time_zone("TABLETOP_TIME_ZONE")
USE_I18N = False
FORMAT_MODULE_PATH = "tabletop.formats"

# Addresses

PUBLIC_URL = environment.origin("TABLETOP_PUBLIC_URL")
NETWORK_URL = ""  # `serve` sets this when it listens on a network.
TRUSTED_PROXIES = environment.networks("TABLETOP_TRUSTED_PROXIES")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *environment.items("TABLETOP_ALLOWED_HOSTS")]
if public_host := urlsplit(PUBLIC_URL).hostname:
    ALLOWED_HOSTS.append(f"[{public_host}]" if ":" in public_host else public_host)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]

# Limits

MAX_UPLOAD_BYTES = environment.count("TABLETOP_MAX_UPLOAD_MIB", 100) * MIB
MAX_STORED_BYTES = environment.count("TABLETOP_MAX_STORED_MIB", 20_000) * MIB
MAX_STREAMS = environment.count("TABLETOP_MAX_STREAMS", 5_000)
MAX_STREAMS_PER_ADDRESS = environment.count("TABLETOP_MAX_STREAMS_PER_ADDRESS", 2_500)
NEW_RECORDS_PER_HOUR = environment.count("TABLETOP_NEW_RECORDS_PER_HOUR", 2_000)
UPLOAD_BYTES_PER_HOUR = environment.count("TABLETOP_UPLOAD_MIB_PER_HOUR", 2_000) * MIB
ODDS_PER_HOUR = environment.count("TABLETOP_ODDS_PER_HOUR", 10_000)
SIGN_INS_PER_HOUR = environment.count("TABLETOP_SIGN_INS_PER_HOUR", 30)

# Database

database: dict[str, Any] | None = environment.postgres("DATABASE_URL")
if database:
    database["CONN_MAX_AGE"] = 0  # The pool keeps the connections.
    database["CONN_HEALTH_CHECKS"] = True
    given = database.get("OPTIONS", {})
    database["OPTIONS"] = {
        "connect_timeout": 3,
        # Short waits, so that an outage is answered with a 503 and its end is noticed soon.
        "pool": {"min_size": 2, "max_size": 16, "timeout": 2, "reconnect_timeout": 3},
        **given,
        "options": f"-c lock_timeout=4s {given.get('options', '')}",  # Of two, the last counts.
    }
else:
    database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "tabletop.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 4,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
DATABASES = {"default": database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Application

INSTALLED_APPS = [
    "tabletop",
    "dealer",
    "carrom",
    "poker",
    "tabletop.admin.apps.HistoryAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "whitenoise.runserver_nostatic",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    # Django pads what it compresses, against BREACH. An event is too short to be compressed.
    "django.middleware.gzip.GZipMiddleware",
    # WhiteNoise does not know its own ETag again once compression has marked it weak.
    "django.middleware.http.ConditionalGetMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "tabletop.web.fragments.FragmentMiddleware",
    "tabletop.web.errors.ErrorPageMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "tabletop.web.visitors.VisitorMiddleware",
]
ROOT_URLCONF = "tabletop.urls"
WSGI_APPLICATION = "tabletop.wsgi.application"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

IN_MEMORY = "django.core.cache.backends.locmem.LocMemCache"
CACHES = {
    "default": {"BACKEND": IN_MEMORY},
    # Apart, so that parts of pages never crowd out the hourly counts.
    "template_fragments": {
        "BACKEND": IN_MEMORY,
        "LOCATION": "fragments",
        "OPTIONS": {"MAX_ENTRIES": 100},
    },
}

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [environment.CHECKOUT / "templates"] if environment.CHECKOUT else [],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

# With the version in their address, no browser runs an old script on a new page.
STATIC_URL = f"/static/{__version__}/"
STATICFILES_DIRS = [environment.CHECKOUT / "static"] if environment.CHECKOUT else []
WHITENOISE_USE_FINDERS = True  # No collectstatic step.

# Security

AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
CSRF_FAILURE_VIEW = "tabletop.web.errors.csrf_failure"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}
SECURE_REFERRER_POLICY = "same-origin"  # "no-referrer" would break Django's CSRF check.
if PUBLIC_URL.startswith("https://"):
    CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60  # Too short for anyone to put on a preload list.
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "tabletop.core.logs.DiscreetFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.server": {"handlers": ["stderr"], "level": "INFO", "propagate": False},
    },
}

environment.refuse_misspelt_names()
