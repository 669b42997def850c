"""A picture and the frames that change it, all computed here. film.js only plays them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from markupsafe import Markup, escape

from dtree_core.common.lazy import cached_property

# By `data-key`: the attributes to set on every element with that key, or the text or `Markup` to put inside it.
Frame = Mapping[str, Mapping[str, object] | str]


@dataclass(frozen=True, eq=False)
class Film:
    """A frame need only say what differs from the one before, so the first must set all that any of them changes.

    In the picture, an element with `data-track` is dragged along, or moved by the arrow keys, and one with
    `data-go="3"` is a button that goes to that frame. An element with a key moves smoothly when its `style` changes.
    One that is given `data-in="yes"` glides into the element with `data-holder="yes"`, wherever that is laid out.
    """

    picture: Markup  # SVG or HTML
    frames: Sequence[Frame] = ({},)
    stops: Sequence[float] = ()  # each frame's place along the track, from 0 at its left to 1 at its right
    controls: bool = False  # play, pause and step; in the element with `data-controls`, or else under the picture
    autoplay: bool = False  # when it first appears, it plays from the first frame to the one that it rests on
    seconds: float = 1.2  # that each frame is shown for, in playing
    highlights: Sequence[int] = ()  # of many frames, the only ones that a presenter's keys stop at

    @cached_property
    def data(self) -> dict[str, Any]:
        """What the browser is sent."""
        return {
            "picture": str(self.picture),
            "frames": _changes(self.frames),
            "stops": [round(float(stop), 4) for stop in self.stops],
            "controls": self.controls,
            "autoplay": self.autoplay,
            "seconds": self.seconds,
            "highlights": list(self.highlights),
        }


class Showing(NamedTuple):
    film: Film
    at: int  # the frame that it opens on


def _changes(frames: Sequence[Frame]) -> list[dict[str, Any]]:
    """The frames with their text escaped, and without what is the same as before."""
    shown: dict[str, Any] = {}
    changes = []
    for frame in frames:
        sent = {key: str(escape(value)) if isinstance(value, str) else dict(value) for key, value in frame.items()}
        changes.append({key: value for key, value in sent.items() if shown.get(key) != value})
        shown |= sent
    return changes
