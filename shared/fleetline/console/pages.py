"""The pages shown in place of the wrong console. They load nothing, so any proxy can serve them."""

from html import escape

HEADERS = {"content-type": "text/html; charset=utf-8", "cache-control": "no-store"}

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


def mismatch(instance: str, version: str, url: str, list_url: str) -> str:
    text = f"{instance} is on version {version}, and this link is for another. Nothing was changed."
    return _page("Version mismatch", text, list_url, {f"Open {instance} in the {version} console": url})


def unknown_version(list_url: str) -> str:
    text = "No console serves the version in this link. The instance may have been upgraded since."
    return _page("Version mismatch", text, list_url, {})


def not_routed(instance: str, version: str, list_url: str) -> str:
    text = (
        f"{instance} is on version {version}, but this request did not reach that console, which may still "
        "be starting. Nothing was changed. If this lasts, check that the routing settings cover this path."
    )
    return _page("Console not ready", text, list_url, {})


def cannot_check(instance: str, list_url: str) -> str:
    text = f"The version of {instance} cannot be checked just now, so nothing was changed. Try again shortly."
    return _page("Version unknown", text, list_url, {})


def _page(title: str, text: str, list_url: str, links: dict[str, str]) -> str:
    links = links | {"Back to the list": list_url}
    anchors = (f'<p><a href="{escape(url)}">{escape(caption)}</a></p>' for caption, url in links.items())
    return _PAGE.format(title=escape(title), text=escape(text), links="\n".join(anchors))
