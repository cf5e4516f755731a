"""Django's settings. What an operator may change is listed in `environment`."""

import os
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
import environ

from games import registry
from hotseat.environment import (
    prepare_data_dir,
    read_environment,
    require_recent_sqlite,
    stored_secret,
)
from hotseat.http.lan import lan_hosts

django_stubs_ext.monkeypatch()
env = read_environment(os.environ)

PACKAGE_DIR = Path(__file__).resolve().parent
DATA_DIR = prepare_data_dir(env.data_dir)
SECRET_KEY = env.secret_key or stored_secret(DATA_DIR)
DEBUG = env.debug

REDIS_URL = env.redis_url
RATE_LIMITS = env.rate_limits
ROOM_RETENTION_HOURS = env.room_retention_hours
MAX_ROOMS = env.max_rooms
ROOMS_NEED_ORGANISER = env.rooms_need_organiser
OWN_CARDS = env.own_cards
METRICS_TOKEN = env.metrics_token

# Addresses. Hotseat speaks no TLS itself, so an https address implies a proxy.
BIND = env.bind
PUBLIC_URL = env.public_url
_https = PUBLIC_URL.startswith("https://")
PROXIES = int(_https) if env.proxies is None else env.proxies
ALLOWED_HOSTS = [".localhost", "127.0.0.1", "[::1]", *env.allowed_hosts]
if _public_host := urlsplit(PUBLIC_URL).hostname:
    ALLOWED_HOSTS.append(f"[{_public_host}]" if ":" in _public_host else _public_host)
if not BIND.is_loopback:
    ALLOWED_HOSTS += [str(BIND), *lan_hosts()]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
CSRF_FAILURE_VIEW = "hotseat.web.errors.csrf_failure"
NINJA_NUM_PROXIES = PROXIES

SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if PROXIES or _https else None
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _https
SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc if _https else None
SECURE_HSTS_SECONDS = env.hsts_days * 86400 if _https else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
SECURE_REFERRER_POLICY = "same-origin"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

INSTALLED_APPS = [
    "django.contrib.auth",
    "hotseat.web",
    "hotseat.ops",
    "hotseat.accounts",
    "hotseat.rooms",
    "hotseat.challenges",
    "hotseat.events",
    "decks.moderation",
    "decks",
    "games",
    "axes",
    "ninja",
    "django.contrib.admin",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
]
MIDDLEWARE = [
    "hotseat.ops.middleware.monitoring",
    "hotseat.http.errors.json_errors",
    "hotseat.ops.middleware.public_address",
    "hotseat.accounts.middleware.limit_password_forms",
    "hotseat.api.replays.limit_replays",
    "hotseat.api.policy_checks.limit_policy_checks",
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
    "hotseat.accounts.middleware.return_to_form",
    "hotseat.ops.middleware.english_admin",
]
# The set editor posts every field of a whole set of cards.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000
NINJA_PAGINATION_CLASS = "decks.api.paging.Pagination"
ROOT_URLCONF = "hotseat.urls"
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel carries the templates inside the package; a checkout has them at its root.
        "DIRS": [
            PACKAGE_DIR / "templates",
            PACKAGE_DIR.parents[1] / "templates",
            *registry.folders("templates"),
        ],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "hotseat.web.about.site_details",
            ]
        },
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS = registry.folders("static")
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "hotseat.http.static.VersionedStorage"},
}

if env.database_url:
    _database = environ.Env.db_url_config(env.database_url)
else:
    _database = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "hotseat.sqlite3"}
if "sqlite" in _database["ENGINE"]:
    require_recent_sqlite()
    _options = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        # Moves wait for a checkpoint, so each is a tenth of the usual size.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
        # On macOS, a plain sync leaves the data in the drive's cache.
        " PRAGMA fullfsync=ON;"
        " PRAGMA secure_delete=ON; PRAGMA wal_autocheckpoint=100",
    }
else:
    from hotseat.http.postgres import Connection

    # Short waits, so that players hear "try again" soon when the database is down.
    _pool: dict[str, object] = {"min_size": 2, "max_size": env.database_connections, "timeout": 5}
    _pool |= {"reconnect_timeout": 2, "connection_class": Connection}
    _options = {"connect_timeout": 3, "pool": _pool, "tcp_user_timeout": 10_000}
    _options |= {"keepalives_idle": 5, "keepalives_interval": 2, "keepalives_count": 3}
    if "," in _database["HOST"]:
        _options["target_session_attrs"] = "read-write"
    # Such cursors outlive their transaction, which pgbouncer does not allow.
    _database["DISABLE_SERVER_SIDE_CURSORS"] = True
    _options["application_name"] = f"hotseat-{os.urandom(4).hex()}"
    _database["CONN_HEALTH_CHECKS"] = True
DATABASES = {"default": _database | {"OPTIONS": _options | _database.get("OPTIONS", {})}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "admin:login"
LOGIN_REDIRECT_URL = "admin:index"

# A whole party shares one address, so a lockout holds one name at one address, for a while.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_CLIENT_IP_CALLABLE = "hotseat.http.addresses.client_address"
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
AXES_VERBOSE = False

SENDS_EMAIL = bool(env.email_url)
if SENDS_EMAIL:
    globals().update(environ.Env.email_url_config(env.email_url))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.email_from or f"hotseat@{_public_host or 'localhost'}"

LANGUAGE_CODE = "en"
LANGUAGES = [
    ("en", "English"),
    ("it", "Italiano"),
    ("de", "Deutsch"),
    ("es", "Español"),
    ("fr", "Français"),
]
LOCALE_PATHS = [PACKAGE_DIR / "locale", *registry.folders("locale")]
TIME_ZONE = env.time_zone.key

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "discreet": {
            "()": "hotseat.ops.logs.LogFormatter",
            "as_json": env.log_format == "json",
            "error_text": env.log_error_text or DEBUG,
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "hotseat": {"level": env.log_level.upper()},
        "django": {"handlers": [], "level": "WARNING"},
        # Refusals are part of play, and their paths hold room codes.
        "django.request": {"level": "ERROR"},
    },
}
