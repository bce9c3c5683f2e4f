"""How far this browser's long jobs have come, and cancelling one."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from tabletop.models import Job
from tabletop.web.access import anyone
from tabletop.web.visitors import Request


@anyone
@require_safe
def progress(request: Request) -> HttpResponse:
    jobs = Job.objects.under_way(timezone.now()).filter(owner=request.visitor)
    template = "tabletop/job_list.html" if request.wants_fragment else "tabletop/jobs.html"
    return render(request, template, {"jobs": jobs})


@anyone
def cancel(request: Request, number: int) -> HttpResponse:
    if request.method == "POST":
        Job.objects.filter(pk=number, owner=request.visitor).delete()
    return redirect("jobs")
