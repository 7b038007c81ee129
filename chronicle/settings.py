"""Settings. Everything that varies comes from the environment: see docs/hosting.md."""

import os
from pathlib import Path
from urllib.parse import urlsplit

import environ
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from chronicle.hosting.database import database_settings
from chronicle.hosting.folder import data_folder, secret_key

env = environ.Env()

# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
PACKAGE = Path(__file__).resolve().parent
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

DEMO = env.bool("NIGHTLEDGER_DEMO", default=False)
DATA_FOLDER = data_folder(env.str("NIGHTLEDGER_DATA", default=""), demo=DEMO)
SECRET_KEY = env.str("NIGHTLEDGER_SECRET_KEY", default="") or secret_key(DATA_FOLDER)
DEBUG = False

SITE_URL = env.str("NIGHTLEDGER_URL", default="").rstrip("/")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if SITE_URL:
    site = urlsplit(SITE_URL)
    if site.scheme not in ("http", "https") or not site.hostname or site.path:
        raise ImproperlyConfigured("NIGHTLEDGER_URL must look like https://ledger.example.org.")
    ALLOWED_HOSTS.append(site.hostname)
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = site.scheme == "https"

INSTALLED_APPS = [
    "desk",
    "heritage",
    "karma",
    "combat",
    "downtime",
    "salon",
    "sheets",
    "chronicle",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    # Installed even where Discord is not set up, so that every installation has the same tables.
    "allauth.socialaccount",
    "allauth.socialaccount.providers.discord",
    "django_htmx",
    "template_partials",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]

MIDDLEWARE = [
    "chronicle.web.compression.CompressPages",
    "chronicle.web.charset.read_as_utf8",
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

if SITE_URL and site.scheme == "https":
    MIDDLEWARE.insert(0, "chronicle.hosting.https.AssumeHttps")
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = site.netloc
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # These two bind the club's other sites to HTTPS as well, and cannot be taken back from a
    # browser that has seen them. Only whoever owns the domain can choose that.
    if env.bool("NIGHTLEDGER_HSTS_SUBDOMAINS", default=False):
        SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
    else:
        SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

ROOT_URLCONF = "chronicle.urls"

# The only two calls that go up through the layers. Each runs its list in order.
LEAVING_PLAY = [
    "sheets.purchases.joins.leave_play",
    "sheets.blood.joins.leave_play",
    "sheets.people.joins.leave_play",
    "sheets.beast.joins.leave_play",
    "sheets.diablerie.joins.leave_play",
    "sheets.items.joins.leave_play",
    "sheets.endings.joins.leave_play",
    "salon.ledger.joins.leave_play",
    "salon.actions.joins.leave_play",
    "salon.offices.joins.leave_play",
    "salon.status.joins.leave_play",
    "salon.rumours.joins.leave_play",
    "downtime.theft.joins.leave_play",
    "downtime.ground.joins.leave_play",
    "downtime.holdings.services.release_all",
    "downtime.filed.joins.leave_play",
    "karma.chapters.joins.leave_play",
    "karma.cards.joins.leave_play",
    "karma.auction.joins.leave_play",
]
REVERSAL_CHECKS = [
    "sheets.characters.reversal.check",
    "downtime.hunting.joins.check_reversal",
    "sheets.purchases.joins.check_reversal",
    "sheets.blood.joins.check_reversal",
    "sheets.people.joins.check_reversal",
    "sheets.beast.joins.check_reversal",
    "sheets.diablerie.joins.check_reversal",
    "sheets.items.joins.check_reversal",
    "sheets.endings.joins.check_reversal",
    "salon.ledger.joins.check_reversal",
    "salon.actions.joins.check_reversal",
    "salon.status.joins.check_reversal",
    "salon.offices.joins.check_reversal",
    "salon.rumours.joins.check_reversal",
    "downtime.rounds.joins.check_reversal",
    "downtime.theft.joins.check_reversal",
    "downtime.periods.joins.check_reversal",
    "downtime.filed.joins.check_reversal",
    "downtime.ground.joins.check_reversal",
    "downtime.editor.joins.check_reversal",
    "downtime.holdings.reversal.check",
    "karma.cards.joins.check_reversal",
    "karma.chapters.joins.check_reversal",
    "desk.games.joins.check_reversal",
    "karma.auction.joins.check_reversal",
    "heritage.lineage.joins.check_reversal",
]

DATABASES = {"default": database_settings(env.str("DATABASE_URL", default=""), DATA_FOLDER)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

_loaders = ["chronicle.web.pinning.Loader", "django.template.loaders.app_directories.Loader"]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "loaders": [
                (
                    "template_partials.loader.Loader",
                    [("django.template.loaders.cached.Loader", _loaders)],
                )
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "chronicle.web.context.frame",
            ],
            "builtins": [
                "chronicle.templatetags.ledger",
                "chronicle.periods.moments",
                "sheets.characters.tabs",
                "django.templatetags.static",
                "template_partials.templatetags.partials",
            ],
        },
    }
]
FORM_RENDERER = "chronicle.web.forms.Renderer"
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "chronicle.web.pinning.Storage"},
}
# An award form sends one field for each character ticked.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

AUTH_USER_MODEL = "chronicle.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "lobby"
ACCOUNT_LOGOUT_REDIRECT_URL = "account_login"
ACCOUNT_ADAPTER = "chronicle.accounts.adapter.Adapter"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = "Nightledger: "
ACCOUNT_SESSION_REMEMBER = True
# Games meet monthly, and nobody wants to find a password in a dark hall.
SESSION_COOKIE_AGE = 90 * 24 * 3600
ACCOUNT_DEFAULT_HTTP_PROTOCOL = "https" if SITE_URL.startswith("https:") else "http"
_proxies = env.str("NIGHTLEDGER_PROXIES", default="").strip() or "0"
if _proxies not in list("0123456789"):
    raise ImproperlyConfigured("NIGHTLEDGER_PROXIES must be a number of proxies, from 0 to 9.")
PROXIES = int(_proxies)
# A hall of players shares one address, so what is tight is counted by account, or only in misses.
ACCOUNT_RATE_LIMITS = {
    "login": "300/m/ip",
    "login_failed": "60/m/ip,5/5m/key",
    "reset_password": "60/10m/ip,5/10m/key",
    "reset_password_from_key": "60/m/ip",
    "link_missed": "30/10m/ip",
    "link_used": "400/10m/ip",
}
MFA_SUPPORTED_TYPES = ["totp", "recovery_codes"]
MFA_TOTP_ISSUER = "Nightledger"
# One step either way, for a slow thumb or a phone's clock.
MFA_TOTP_TOLERANCE = 1

_discord = [env.str(f"DISCORD_CLIENT_{part}", default="").strip() for part in ("ID", "SECRET")]
if any(_discord) and not all(_discord):
    raise ImproperlyConfigured("Set both DISCORD_CLIENT_ID and DISCORD_CLIENT_SECRET, or neither.")
DISCORD_SIGN_IN = all(_discord) and not DEMO
SOCIALACCOUNT_ADAPTER = "chronicle.accounts.discord.Adapter"
SOCIALACCOUNT_PROVIDERS = {
    "discord": {"SCOPE": ["identify"], "APPS": [{"client_id": _discord[0], "secret": _discord[1]}]}
}

# Anyone can be the demo's storyteller, so it sends nothing.
MAIL_IS_SET_UP = bool(env.str("EMAIL_URL", default="")) and not DEMO
if MAIL_IS_SET_UP:
    if not SITE_URL:
        raise ImproperlyConfigured("EMAIL_URL needs NIGHTLEDGER_URL, for the links in mail.")
    vars().update(env.email_url("EMAIL_URL"))
    DEFAULT_FROM_EMAIL = env.str("EMAIL_FROM", default="") or f"nightledger@{site.hostname}"
    EMAIL_TIMEOUT = 10

# Empty means that nothing is posted: in the demo, and under any settings that are built on these,
# as those of the tests and the benchmarks are. A test may then point it at a stand-in.
DISCORD_API = ""
if env.str("DJANGO_SETTINGS_MODULE", default="") == __name__ and not DEMO:
    DISCORD_API = "https://discord.com/api/v10"

LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"
USE_I18N = False
DATE_FORMAT = "j F Y"
DATETIME_FORMAT = "j M Y, H:i"

try:
    TICK_SECONDS = float(env.str("NIGHTLEDGER_TICK", default="") or 30)
except ValueError:
    TICK_SECONDS = 0
if not 0 < TICK_SECONDS <= 3600:
    raise ImproperlyConfigured("NIGHTLEDGER_TICK must be a number of seconds, above 0, up to 3600.")
REDIS_URL = env.str("REDIS_URL", default="")
if REDIS_URL and not REDIS_URL.startswith(("redis://", "rediss://", "redis+socket://")):
    raise ImproperlyConfigured("REDIS_URL must start with redis://, or be unset.")
CACHES = {
    "default": {
        "BACKEND": "chronicle.accounts.counts.SharedCounts"
        if REDIS_URL
        else "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": REDIS_URL,
        "KEY_PREFIX": "nightledger",
        # At Django's 300, a flood of made-up names would push out the counts that matter.
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    }
}
CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
CELERY_TASK_ALWAYS_EAGER = not REDIS_URL
CELERY_TASK_EAGER_PROPAGATES = True
CELERY_TASK_IGNORE_RESULT = True
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
# By default a worker exits for good once Redis has been away for most of an hour.
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_CONSUMER = "chronicle.hosting.consumer:Consumer"
# No task of ours is one that this cancels. Unset, each loss of Redis logs a paragraph about it.
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True
CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_connect_timeout": 2}
# Mail and Discord can each keep one process waiting, and the nights need another.
CELERY_WORKER_CONCURRENCY = max(os.cpu_count() or 1, 3)
# Celery's own handler would write what ours hides.
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_BEAT_SCHEDULE_FILENAME = str(DATA_FOLDER / "beat-schedule")
CELERY_BEAT_SCHEDULE = {
    "settle-due": {"task": "desk.tasks.settle_due", "schedule": TICK_SECONDS},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "chronicle.hosting.logs.Lines"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        # A 404's warning would log the address, which may be a secret link slightly mistyped.
        "django.request": {"level": "ERROR"},
        "nightledger": {"level": "INFO"},
    },
}
