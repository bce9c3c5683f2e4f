import time
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]


def timing(get_response: View) -> View:
    def timed(request: HttpRequest) -> HttpResponse:
        start = time.perf_counter()
        response = get_response(request)
        response["Server-Seconds"] = time.perf_counter() - start
        return response

    return timed
