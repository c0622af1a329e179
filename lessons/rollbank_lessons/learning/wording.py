"""The little markup of questions and feedback: **bold**, `code`, [a link](#place), [[333]]."""

import re

from markupsafe import Markup, escape

from rollbank_lessons.learning.showing import faces, inline_dice

_MARKS = re.compile(
    r"\[\[(?P<dice>[1-6GYR ]+)\]\]|`(?P<code>[^`]+)`|\*\*(?P<bold>[^\s*][^*]*)\*\*"
    r"|\[(?P<words>[^\[\]]+)\]\((?P<link>[#/][\w#/?=&-]*)\)"
)


def rich(text: str, root: str = "./") -> Markup:
    """As HTML. A link that begins with a slash starts from the site's `root`."""

    def mark(found: re.Match[str]) -> str:
        if found["dice"]:
            return inline_dice(found["dice"])
        if found["link"]:
            address = re.sub("^/", lambda _: root, found["link"])
            return f'<a href="{address}">{found["words"]}</a>'
        return f"<code>{found['code']}</code>" if found["code"] else f"<b>{found['bold']}</b>"

    return Markup(_MARKS.sub(mark, str(escape(text))))


def plain(text: str) -> str:
    """As bare text, for a record."""

    def mark(found: re.Match[str]) -> str:
        if found["dice"]:
            return " ".join(map(str, faces(found["dice"])))
        return found["words"] or found["code"] or found["bold"]

    if isinstance(text, Markup):
        named = re.sub(r'<svg[^>]*aria-label="([^"]*)".*?</svg>', r" \1 ", text)
        text = Markup(named).striptags()
    return _MARKS.sub(mark, text)
