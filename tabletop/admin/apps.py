from django.contrib.admin.apps import AdminConfig


class HistoryAdminConfig(AdminConfig):
    default_site = "tabletop.admin.site.HistorySite"
