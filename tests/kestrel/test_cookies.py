import runpy

import pytest

from servicing.portal.cookies import cookie_flags

DEPLOYED = {"DATABASE_URL": "postgres:///unused", "REDIS_URL": "redis://unused", "SECRET_KEY": "test"}
EMBEDDED = {"DATABASE_URL": "", "REDIS_URL": ""}


@pytest.mark.parametrize(
    ("mode", "asked", "secure"),
    [(DEPLOYED, "", True), (DEPLOYED, "http", False), (EMBEDDED, "", False), (EMBEDDED, "https", True)],
)
def test_cookies_are_secure_when_deployed_unless_told_otherwise(mode, asked, secure, monkeypatch, settings, rf):
    for name, value in (mode | {"KESTREL_COOKIES": asked}).items():
        monkeypatch.setenv(name, value)
    read = runpy.run_path(str(settings.PACKAGE / "settings.py"))
    assert read["SESSION_COOKIE_SECURE"] is read["CSRF_COOKIE_SECURE"] is secure
    settings.SESSION_COOKIE_SECURE = secure
    assert cookie_flags(rf.get("/"))["secure"] is secure
