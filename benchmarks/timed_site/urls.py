from django.http import HttpRequest, HttpResponse
from django.urls import path

from tabletop import tokens, urls
from tabletop.models import HiddenRecord


def one_insert(request: HttpRequest) -> HttpResponse:
    HiddenRecord.objects.create(visitor="benchmark", link=tokens.new_token())
    return HttpResponse()


urlpatterns = [path("bare/", one_insert), *urls.urlpatterns]
