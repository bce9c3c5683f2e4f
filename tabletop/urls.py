from django.contrib import admin
from django.urls import include, path

from tabletop.apps import game_apps
from tabletop.web import errors
from tabletop.web.views import devices, first_admin, hiding, jobs, site

urlpatterns = [
    *(path(f"{app.label}/", include(f"{app.name}.urls")) for app in game_apps()),
    path("", site.home, name="home"),
    path("mine/<slug:label>/", site.own_records, name="own-records"),
    path("mine/<slug:label>/<slug:noun>/", site.own_records, name="own-records"),
    path("hidden/", hiding.hidden, name="hidden-records"),
    path("hidden/<token:hidden_link>/put-back/", hiding.put_back, name="put-back"),
    path("devices/", devices.overview, name="devices"),
    path("devices/link/", devices.make_link, name="make-device-link"),
    path("devices/link/withdraw/", devices.withdraw_link, name="withdraw-device-link"),
    path("devices/recovery/", devices.recovery, name="recovery-link"),
    path("devices/sign-out/", devices.sign_out_others, name="sign-out-devices"),
    path("devices/<token:key>/", devices.join, name="join-device"),
    path("jobs/", jobs.progress, name="jobs"),
    path("jobs/<int:number>/cancel/", jobs.cancel, name="cancel-job"),
    path("healthz", site.health, name="health"),
    path("favicon.ico", site.favicon, name="favicon"),
    path("first-admin/<token:token>/", first_admin.create, name="first-admin"),
    path("admin/", admin.site.urls),
]

handler400 = errors.bad_request
handler403 = errors.permission_denied
handler404 = errors.not_found
handler500 = errors.server_error
