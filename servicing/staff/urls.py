from django.urls import path

from servicing.staff import views

urlpatterns = [path("", views.enrol, name="staff_enrol"), path("scan/", views.scan, name="staff_scan")]
