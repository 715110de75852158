from django.urls import path

from portal.signin.views import account

app_name = "signin"
urlpatterns = [
    path("", account.account, name="account"),
    path("two-step/", account.enrol, name="enrol"),
    path("two-step/codes/", account.renew_codes, name="renew_codes"),
    path("two-step/off/", account.turn_off, name="turn_off"),
    path("tokens/new/", account.new_token, name="new_token"),
    path("tokens/<int:token_id>/revoke/", account.revoke_token, name="revoke_token"),
]
