import os
import re
from typing import Any

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tabletop.settings")

NOT_THE_BOUNDARY = re.compile(r";(?!\s*boundary=)[^;]*", re.IGNORECASE)

django = get_wsgi_application()


def application(environ: dict[str, Any], start_response: Any) -> Any:
    # Our forms are all UTF-8, and Django crashes on some of the charsets that a request can name.
    environ["CONTENT_TYPE"] = NOT_THE_BOUNDARY.sub("", environ.get("CONTENT_TYPE", ""))
    return django(environ, start_response)
