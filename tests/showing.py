"""What a page under AppTest shows."""

import json


def markup(block):
    """Its HTML, with each film's picture and all that the frames put into it."""
    parts = [element.proto.body for element in block.get("html")]
    for component in block.get("bidi_component"):
        if film := json.loads(component.proto.json or "{}").get("film"):
            parts.append(film["picture"])
            parts += [f"<p>{slot}</p>" for frame in film["frames"] for slot in frame.values() if isinstance(slot, str)]
    return " ".join(parts)
