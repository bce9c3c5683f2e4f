"""Creates the first admin account, from the link that ``serve`` prints."""

from django.contrib.auth import login
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render

from tabletop.models import AdminInvitation
from tabletop.web.access import anyone
from tabletop.web.visitors import Request

SPENT = 'This link is no longer valid. Sign in at /admin/, or run "tabletop createsuperuser".'


@anyone
def create(request: Request, token: str) -> HttpResponse:
    if not AdminInvitation.objects.is_open(token):
        raise PermissionDenied(SPENT)
    form: UserCreationForm[User] = UserCreationForm(
        request.POST or None, instance=User(is_staff=True, is_superuser=True)
    )
    if not form.is_valid():
        return render(request, "tabletop/first_admin.html", {"form": form})
    admin = form.save(commit=False)  # Hashing is slow, so it is done before the lock is taken.
    with transaction.atomic():
        if not AdminInvitation.objects.use(token):
            raise PermissionDenied(SPENT)
        admin.save()
    login(request, admin)
    return redirect("admin:index")
