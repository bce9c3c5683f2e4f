from tabletop.settings import *  # noqa: F403
from tabletop.settings import MIDDLEWARE

MIDDLEWARE = ["benchmarks.timed_site.timing.timing", *MIDDLEWARE]
ROOT_URLCONF = "benchmarks.timed_site.urls"
