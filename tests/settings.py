import atexit
import os
import shutil
import tempfile

os.environ["HOTSEAT_DATA_DIR"] = tempfile.mkdtemp(prefix="hotseat-test-")
os.environ["HOTSEAT_LOG_ERROR_TEXT"] = "on"
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["REDIS_URL"] = ""
atexit.register(shutil.rmtree, os.environ["HOTSEAT_DATA_DIR"], ignore_errors=True)

from hotseat.settings import *  # noqa: F403
from hotseat.settings import ALLOWED_HOSTS, DATA_DIR, DATABASES

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # The rooms' threads open connections of their own, which a database in memory would not share.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
ALLOWED_HOSTS = [*ALLOWED_HOSTS, "testserver"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
RATE_LIMITS = False
