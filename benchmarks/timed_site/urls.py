from django.http import HttpRequest, HttpResponse
from django.urls import path

from tabletop import urls
from tabletop.core import tokens
from tabletop.models import HiddenRecord
from tabletop.web.heavy import quick_move


@quick_move
def one_insert(request: HttpRequest) -> HttpResponse:
    HiddenRecord.objects.create(visitor="benchmark", link=tokens.new_token())
    return HttpResponse()


urlpatterns = [path("bare/", one_insert), *urls.urlpatterns]
