from django.urls import path

from servicing.portal import documents, sign_in, views

app_name = "portal"
urlpatterns = [
    path("", views.home, name="home"),
    path("panels/", views.panels, name="panels"),
    path("conversations/new/", views.new_conversation, name="new_conversation"),
    path("documents/", documents.documents, name="documents"),
    path("documents/<str:reference>/", documents.download, name="document"),
    path("sign-in/", sign_in.ask_for_code, name="sign_in"),
    path("sign-in/code/", sign_in.enter_code, name="code"),
    path("sign-out/", sign_in.sign_out, name="sign_out"),
]
