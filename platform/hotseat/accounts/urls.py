from django.urls import path

from hotseat.accounts import views

urlpatterns = [
    path("accounts/setup/<secret>/", views.first_admin, name="first_admin"),
    path(
        "accounts/password/<uidb64>/<token>/",
        views.SetPassword.as_view(),
        name="password_reset_confirm",
    ),
    # The admin's login page links to the route of this name.
    path("accounts/forgotten/", views.ForgottenPassword.as_view(), name="admin_password_reset"),
]
