"""Lessons that are published for a test, and all that can be got out of their pages."""

import base64
import gzip
import json
import re
from html.parser import HTMLParser

from sources import png, written
from statlearn_app.__main__ import main
from support import ROOT

LESSON = (ROOT / "tests" / "publishing" / "lesson.md").read_text(encoding="utf-8")
PICTURES = {"private_png": png("green"), "public_png": png("blue"), "key_png": png("red")}


def lesson_in(folder, text=LESSON):
    return written(folder, text, **PICTURES)


def published(lesson, *flags, name="page.html"):
    page = lesson.with_name(name)
    assert main([str(lesson), "--publish", str(page), *flags]) == 0
    return page


def packs_in(html):
    packed = re.findall('data-packed="([^"]*)"', html)
    return [json.loads(gzip.decompress(base64.b64decode(one))) for one in packed]


def lesson_file_in(html):
    [held] = re.findall('href="data:application/octet-stream;base64,([^"]*)"', html)
    return base64.b64decode(held)


def all_html_in(html):
    """The page, and whatever its script can put into it."""
    return "\n".join([html, *(text for pack in packs_in(html) for text in pack["texts"])])


def everything_in(page):
    html = page.read_text("utf-8")
    return all_html_in(html) + lesson_file_in(html).decode()


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.elements, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data
