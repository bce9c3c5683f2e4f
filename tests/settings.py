"""The real settings, in a folder of their own."""

import atexit
import os
import shutil
import tempfile

folder = tempfile.mkdtemp(prefix="tabletop-tests-")
atexit.register(shutil.rmtree, folder, ignore_errors=True)
for name in [name for name in os.environ if name.startswith("TABLETOP_")]:
    del os.environ[name]
os.environ["TABLETOP_DATA_DIR"] = folder

from tabletop.settings import *  # noqa: E402, F403
from tabletop.settings import DATA_DIR, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # Spares each test client a scan of the static files.

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, not memory, so that threads race as they do in a server.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
