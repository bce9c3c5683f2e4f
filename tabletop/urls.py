from django.contrib import admin
from django.urls import include, path

from tabletop.apps import game_apps
from tabletop.web import errors
from tabletop.web.views import first_admin, jobs, site

urlpatterns = [
    path("", site.home, name="home"),
    path("mine/<slug:label>/", site.own_records, name="own-records"),
    path("jobs/", jobs.progress, name="jobs"),
    path("jobs/<int:number>/cancel/", jobs.cancel, name="cancel-job"),
    path("healthz", site.health, name="health"),
    path("favicon.ico", site.favicon),
    path("first-admin/<token:token>/", first_admin.create, name="first-admin"),
    path("admin/", admin.site.urls),
    *(path(f"{app.label}/", include(f"{app.name}.urls")) for app in game_apps()),
]

handler400 = errors.bad_request
handler403 = errors.permission_denied
handler404 = errors.not_found
handler500 = errors.server_error
