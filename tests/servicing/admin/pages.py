"""Reading an admin page as a person would."""

import html
import re

from django.utils.html import strip_tags


def text_of(response, section=None):
    assert response.status_code == 200
    page = response.content.decode()
    if section:
        page = re.search(rf'<section[^>]* id="{section}">.*?</section>', page, re.DOTALL)[0]
    return " ".join(html.unescape(strip_tags(re.sub(r"</(td|th|dt|dd|p|h2|h3)>", " ", page))).split())


def listed(response):
    return [row.pk for row in response.context["cl"].result_list]
