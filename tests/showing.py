"""What a page under AppTest shows."""

import html
import json
import re


def frame(film, at):
    """Everything that is set by the time of this frame."""
    return {key: value for changes in film["frames"][: at + 1] for key, value in changes.items()}


def shown(film, at):
    """The picture's markup, with that frame's text in its slots."""
    slots = {key: value for key, value in frame(film, at).items() if isinstance(value, str)}
    picture = re.sub(r"<title>.*?</title>", "", film["picture"])
    return re.sub(r'data-key="([^"]*)"[^>]*>', lambda tag: tag[0] + slots.get(tag[1], ""), picture)


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def markup(block):
    """Its HTML, with each film as it rests, and all that the frames put into it."""
    parts = [element.proto.body for element in block.get("html")]
    for component in block.get("bidi_component"):
        data = json.loads(component.proto.json or "{}")
        if film := data.get("film"):
            parts.append(shown(film, data.get("at") or 0))
            parts += [f"<p>{slot}</p>" for frame in film["frames"] for slot in frame.values() if isinstance(slot, str)]
    return " ".join(parts)
