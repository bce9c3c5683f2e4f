from django.http import HttpRequest, HttpResponse
from django.urls import path

from tabletop import urls
from tabletop.core import tokens
from tabletop.models import HiddenRecord


def one_insert(request: HttpRequest, link: str) -> HttpResponse:
    HiddenRecord.objects.create(visitor="benchmark", link=tokens.new_token())
    return HttpResponse()


# Its path is shaped like a room's, so that the server gives it the threads that it gives moves.
urlpatterns = [path("bare/<token:link>/", one_insert), *urls.urlpatterns]
