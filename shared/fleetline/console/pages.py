"""The pages shown in place of the wrong console. They load nothing, so any proxy can serve them."""

from html import escape

_PAGE = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<body style="font: 1rem/1.5 system-ui, sans-serif; max-width: 36rem; margin: 4rem auto; padding: 0 1rem">
<h1>{title}</h1>
<p>{text}</p>
{links}
</body>
</html>
"""


def page(title: str, text: str, links: dict[str, str]) -> str:
    """`links` maps a caption to its URL."""
    anchors = (f'<p><a href="{escape(url)}">{escape(caption)}</a></p>' for caption, url in links.items())
    return _PAGE.format(title=escape(title), text=escape(text), links="\n".join(anchors))


def unknown_version_page(list_url: str) -> str:
    return page(
        "Version mismatch",
        "No console serves the version in this link. The instance may have been upgraded since it was made.",
        {"Back to the list": list_url},
    )
