import pytest
from django.contrib.auth.models import Group, User


def staff(username, group):
    user = User.objects.create_user(username, is_staff=True)
    user.groups.add(Group.objects.get(name=group))
    return user


@pytest.fixture
def author(db):
    return staff("author", "Policy authors")


@pytest.fixture
def approver(db):
    return staff("approver", "Policy approvers")
