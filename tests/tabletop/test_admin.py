import pytest
from django.contrib import admin
from django.contrib.auth.models import Permission, User
from django.urls import reverse
from pytest_django.asserts import assertContains

from carrom.models import Game, Turn
from carrom.rules.variants import ClassicSetup, WonBoard
from tabletop.core.tokens import new_token
from tabletop.models import AdminInvitation, Record
from tests.carrom.factories import OTTER, GameFactory, play

ACCOUNT = {"username": "keeper", "password1": "a long phrase", "password2": "a long phrase"}
HISTORY = [model for model in admin.site._registry if model._meta.app_label != "auth"]


def url_of(model, page, *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{page}", args=args)


@pytest.fixture
def rows(records, rf):
    play(records["carrom"], "4")
    card = GameFactory(setup=ClassicSetup(boards=1))
    card.play(OTTER, card.version, WonBoard(1, 1))
    return {
        model: admin.site.get_model_admin(model).get_queryset(rf.get("/")).first()
        for model in HISTORY
    }


def test_staff_who_may_only_view_records_can_read_all_their_history(client, rows):
    user = User.objects.create_user("reader", is_staff=True)
    names = [f"view_{model._meta.model_name}" for model in HISTORY if issubclass(model, Record)]
    client.force_login(user)
    assert client.get(url_of(Turn, "changelist")).status_code == 403
    user.user_permissions.set(Permission.objects.filter(codename__in=names))
    for model, row in rows.items():
        assert client.get(url_of(model, "changelist")).status_code == 200, model
        assert client.get(url_of(model, "change", row.pk)).status_code == 200, model
        assert client.post(url_of(model, "delete", row.pk), {"post": "yes"}).status_code == 403


def test_even_a_superuser_cannot_edit_history(admin_client, rows):
    for model, row in rows.items():
        assert admin_client.get(url_of(model, "add")).status_code == 403, model
        assert admin_client.post(url_of(model, "change", row.pk)).status_code == 403, model


def test_a_superuser_deletes_whole_records_but_not_their_parts(admin_client, rows):
    games = [(Game, game) for game in Game.objects.filter(club=None).exclude(pk=rows[Game].pk)]
    for model, row in sorted([*games, *rows.items()], key=lambda item: isinstance(item[1], Record)):
        response = admin_client.post(url_of(model, "delete", row.pk), {"post": "yes"})
        assert response.status_code == (302 if isinstance(row, Record) else 403), model
    assert [model for model in HISTORY if model._base_manager.exists()] == []


@pytest.mark.parametrize(
    "query",
    ["played_on__year=9999", "played_on__year=" + "9" * 30, "id__range=1", "state__exact=%00"],
)
def test_a_list_refuses_a_filter_that_it_does_not_offer(admin_client, query):
    assert admin_client.get(f"/admin/carrom/game/?{query}").status_code == 400


def test_the_first_admin_link_works_once(client, db):
    url = f"/first-admin/{AdminInvitation.objects.issue()}/"
    assertContains(client.post(url, ACCOUNT | {"password2": "another"}), "match")
    assertContains(client.post(url, ACCOUNT, follow=True), "Tabletop admin")
    assert AdminInvitation.objects.issue() is None
    User.objects.get(is_superuser=True).delete()
    assertContains(client.post(url, ACCOUNT), "no longer valid", status_code=403)


def test_the_link_must_be_the_printed_one_and_dies_once_there_is_an_admin(client, db):
    token = AdminInvitation.objects.issue()
    assert client.post(f"/first-admin/{new_token()}/", ACCOUNT).status_code == 403
    User.objects.create_superuser("made-at-the-console")
    assert client.post(f"/first-admin/{token}/", ACCOUNT).status_code == 403


@pytest.mark.parametrize("page", ["carrom/game", "auth/user", "auth/group"])
@pytest.mark.parametrize("chosen", ["x", "9" * 30, "\0", "²"])
def test_an_action_on_what_is_no_row_is_refused(admin_client, page, chosen):
    fields = {"action": "delete_selected", "_selected_action": chosen}
    assert admin_client.post(f"/admin/{page}/", fields).status_code == 400


def test_a_session_cookie_with_a_nul_is_no_session(client, db):
    response = client.get("/admin/", headers={"Cookie": 'sessionid="abcdefgh\\000"'})
    assert response["Location"].startswith("/admin/login/")


def test_a_pasted_address_finds_its_record(admin_client, records):
    for record in records.values():
        address = f"https://club.example{record.get_absolute_url()}"
        response = admin_client.get(url_of(type(record), "changelist"), {"q": address})
        assert list(response.context["cl"].result_list) == [record]
