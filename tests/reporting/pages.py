"""Reads a written page."""

import html
import json
import re

ODD_NAMES = [
    "</script><script>window.ran = 1</script>",
    "<img src=x onerror='window.ran = 1'>",
    '<a href="x">R&amp;D</a> $x$ %{y}',
    "{{ 7 * 7 }} <!-- <b>",
]


def text_of(page):
    """What is there to read without scripts."""
    markup = re.sub(r"(?s)<(script|style)\b.*?</\1>", "", page.read_text(encoding="utf-8"))
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", re.sub(r"</?b>", "", markup))).split())


def rules_on(page):
    """Its association rules, with the items' names."""
    data = json.loads(re.search(r'id="data">(.*?)</script>', page.read_text(encoding="utf-8"))[1])
    sides = ("antecedent", "consequent")
    return [
        rule | {side: [data["items"][item]["name"] for item in rule[side]] for side in sides} for rule in data["rules"]
    ]
