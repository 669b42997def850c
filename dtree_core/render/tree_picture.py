"""A tree as SVG for the pages, with the places where its rows rest. Its look is in tree.css."""

import math
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from markupsafe import Markup

from dtree_core.analysis.parts import range_of, weights_among
from dtree_core.analysis.sample import drawn_rows
from dtree_core.common.phrases import count
from dtree_core.explain import growth, words
from dtree_core.model.questions import OneOf, Which
from dtree_core.model.tree import Node
from dtree_core.render import dots, layout, text
from dtree_core.render.film import Frame
from dtree_core.render.folding import Window
from dtree_core.render.html import concat, markup
from dtree_core.render.palette import colour_of, looks

MOST_LEAVES = 16  # that fit across a wide page
ROOMY_LEAVES = 7  # a tree with more is drawn compactly
LINE, MARGIN, TRAY_LINES, MOST_LINES = 15, 6, 3, 3
WEIGHT_ROOM = 10  # under a dot, for what it weighs
Point = tuple[float, float]


@dataclass(frozen=True)
class Spare:
    """The dashed leaf of a multiway question, for the values that have no branch."""

    node: Node

    @property
    def depth(self) -> int:
        return self.node.depth + 1


Place = Node | Spare


def key_of(place: Place) -> str:
    return f"spare-{place.node.index}" if isinstance(place, Spare) else f"node-{place.index}"


class Traveller(NamedTuple):
    """A row's dot. A row that is shared between branches has one for each piece, and they set out as one."""

    key: str
    row: int
    way: list[Node]


class Face(NamedTuple):
    """What is written in a box."""

    title: list[str]
    note: list[str]

    @property
    def width(self) -> float:
        return max([*map(text_width, self.title), *(0.88 * text_width(line) for line in self.note)])

    @property
    def height(self) -> int:
        return LINE * (len(self.title) + len(self.note)) + 13


class Box(NamedTuple):
    x: float  # of its middle
    top: float
    width: int
    height: int

    @property
    def bottom(self) -> float:
        return self.top + self.height


def text_width(line: str) -> float:
    """In pixels, of 13 px bold type. The server has no fonts to measure with, so this errs on the wide side."""

    def of(letter: str) -> float:
        if letter in " .,:;!|'ijlIftr()":
            return 4.3
        if letter in "mwMW@%…" or ord(letter) > 0x2500:
            return 11.5 if text.width(letter) < 2 else 13.5
        return 8.6 if letter.isupper() else 7.1

    return sum(map(of, line))


def _wrapped(said: str, letters: int) -> list[str]:
    printable = text.printable(said[:200])
    return textwrap.wrap(printable, letters, max_lines=MOST_LINES, placeholder="…", break_on_hyphens=False)


def _set_lines(question: OneOf, letters: int) -> list[str]:
    """As many of the set's values as there is room for, and how many more there are."""
    for named in range(min(len(question.categories), 12), 0, -1):
        lines = _wrapped(growth.set_in_brief(question, named), letters)
        if lines[-1].endswith("?"):
            return lines
    return _wrapped(growth.set_in_brief(question, 0), letters)


class TreePicture:
    """A film changes it by the keys of its places (whose `data-state` tree.css explains) and of its travellers."""

    def __init__(
        self, shown: Window, with_rows: bool = False, with_impurity: bool = True, stop: Node | None = None
    ) -> None:
        """A case that ends at `stop` has a dashed leaf to go to, even with a value that the table lacks."""
        self.shown = shown
        self.with_impurity = with_impurity
        self.top = next(iter(shown))
        self.tree = self.top.tree
        self.table = self.tree.table
        self.palette = looks(self.table)
        self.spares = [Spare(node) for node, children in shown.items() if children and (node == stop or node.unseen)]
        self.below: dict[Place, list[Place]] = {node: [*children] for node, children in shown.items()}
        for spare in self.spares:
            self.below[spare.node].append(spare)
            self.below[spare] = []
        self.is_compact = sum(not children for children in self.below.values()) > ROOMY_LEAVES
        sample = drawn_rows(self.table)
        self.weights = {node: weights_among(node, sample) for node in shown}
        self.rows = {node: list(own) for node, own in self.weights.items()}
        is_crowded = self.is_compact and any(shown[child] for child in shown[self.top])  # no room under its leaves
        self.moving_rows = self.rows[self.top] if with_rows and not is_crowded else []
        self.travellers = [one for row in self.moving_rows for one in self._travellers(row)]
        self.are_named = len(self.table) <= dots.MOST_NAMED
        self.pitch = 32 if self.are_named else 14  # from one dot to the next
        shows_weights = self.are_named and any(self.weights[one.way[-1]][one.row] != 1 for one in self.travellers)
        self.line_pitch = self.pitch + (WEIGHT_ROOM if shows_weights else 0)
        self.faces = {place: self._faces(place) for place in self.below}
        self.answers = {child: _wrapped(_answer(child), 14) for children in self.below.values() for child in children}
        self.boxes = self._boxes()

    def _travellers(self, row: int) -> Iterator[Traveller]:
        holding = [node for node in self.shown if row in self.rows[node]]
        ends = [node for node in holding if not any(child in holding for child in self.shown[node])]
        for piece, end in enumerate(ends):
            yield Traveller(f"row-{row}-{piece}" if piece else f"row-{row}", row, end.lineage[self.top.depth :])

    def _faces(self, place: Place) -> dict[str, Face]:
        """Every node can say its prediction, as it does until it is split."""
        node = place.node if isinstance(place, Spare) else place
        marker = self.palette[self.tree.votes[node.index]].marker if self.palette else "●"
        letters = 18 if self.is_compact else 22
        says = _wrapped(f"{marker} {words.prediction(node)}", letters)
        if isinstance(place, Spare):
            return {"says": Face(says, [growth.NO_ROWS])}
        faces = {"says": Face(says, [growth.support(node)])}
        if not (question := node.question):
            return faces
        title, note = _wrapped(f"{words.asks(question, self.table)}?", letters), []
        if isinstance(question, OneOf):
            title = [*_wrapped(question.feature, letters), *_set_lines(question, letters)]
        elif (self.is_compact or len(title) > 1) and not isinstance(question, Which):
            title = [*_wrapped(question.feature, letters), *_wrapped(f"{words.cut(question, self.table)}?", letters)]
        if not self.is_compact:
            impurity = f" · {self.tree.settings.impurity.letter} = {words.figure(node.impurity, node)}"
            note = [words.size(node) + (impurity if self.with_impurity else "")]
        if len(self.shown[node]) < len(node.children):
            note = [growth.folded(node, len(self.shown[node]))]
        return faces | {"asks": Face(title, note)}

    def _width(self, place: Place) -> int:
        written = [*(face.width for face in self.faces[place].values()), *map(text_width, self.answers.get(place, []))]
        return 4 * math.ceil((max(written) + (8 if self.is_compact else 16)) / 4)  # fewer shapes to lay out

    def _columns(self, node: Node) -> int:
        """Of the tray of dots under a node."""
        rows = len(self.rows[node])
        return max(1, min(rows, max(round(self._width(node) / self.pitch), math.ceil(rows / TRAY_LINES))))

    def _boxes(self) -> dict[Place, Box]:
        nodes = list(self.below)
        parents = {child: at for at, node in enumerate(nodes) for child in self.below[node]}
        slots = [layout.Slot(parents.get(node, -1), self._width(node)) for node in nodes]
        if self.moving_rows:  # keep the room under each leaf for its rows
            slots += [
                layout.Slot(at, self._columns(node) * self.pitch)
                for at, node in enumerate(self.shown)
                if not self.shown[node]
            ]
        across = layout.centres(tuple(slots), 5 if self.is_compact else 12)

        depths = sorted({node.depth for node in nodes})
        gap = 28 if not self.is_compact else 22 if len(depths) <= 6 else 9
        boxes: dict[Place, Box] = {}
        top = 0
        for depth in depths:
            level = [at for at, node in enumerate(nodes) if node.depth == depth]
            top += LINE * max(len(self.answers.get(nodes[at], [])) for at in level)
            height = max(face.height for at in level for face in self.faces[nodes[at]].values())
            boxes |= {nodes[at]: Box(across[at], top, slots[at].width, height) for at in level}
            top += height + gap
        return boxes

    def tray(self, node: Node) -> dict[int, Point]:
        """Where each row rests, under a node that it has reached."""
        box = self.boxes[node]
        rows = self.rows[node] if self.moving_rows else []
        return self.grid(rows, self._columns(node), (box.x, box.bottom + 4))

    def grid(self, rows: Sequence[int], columns: int, top_middle: Point) -> dict[int, Point]:
        x, y = top_middle
        return {
            row: (
                x + self.pitch * (at % columns - (columns - 1) / 2),
                y + self.pitch / 2 + self.line_pitch * (at // columns),
            )
            for at, row in enumerate(rows)
        }

    def arriving(self, traveller: Traveller, node: Node, spot: Point, delay: int = 0) -> Frame:
        """Moves a dot. One that is divided on its way shows how much of its row has come to this node."""
        moved: Frame = {traveller.key: moved_to(spot, delay)}
        if self.weights[self.top][traveller.row] == self.weights[traveller.way[-1]][traveller.row]:
            return moved
        return {**moved, f"{traveller.key}-look": self._look(traveller.row, node)}

    def svg(
        self, chosen: Node | None = None, clickable: bool = False, extra: str = "", headroom: int = 0, caption: str = ""
    ) -> Markup:
        """The rows, and any `extra`, pass behind the boxes. `extra` has a line of room under the lowest box."""
        spots = [spot for node in self.shown for spot in self.tray(node).values()] if self.moving_rows else []
        reach = self.pitch / 2
        left = min([box.x - box.width / 2 for box in self.boxes.values()] + [x - reach for x, _ in spots]) - MARGIN
        right = max([box.x + box.width / 2 for box in self.boxes.values()] + [x + reach for x, _ in spots]) + MARGIN
        bottom = (
            max([box.bottom for box in self.boxes.values()] + [y + self.line_pitch - reach for _, y in spots]) + MARGIN
        )
        if extra:
            bottom += LINE
        top = -MARGIN - headroom
        drawn = [
            *(self._edge(node, child) for node, children in self.below.items() for child in children),
            *map(self._dot, self.travellers),
            extra,
            *(self._node(node, node == chosen, clickable) for node in self.shown),
            *map(self._spare, self.spares),
        ]
        return markup(
            '<div class="tree" style="--width:{2:.0f};--height:{3:.0f}">{4}<div class="scroller"{7}>'
            '<svg viewBox="{0:.0f} {1:.0f} {2:.0f} {3:.0f}" role="group" aria-label="The tree">{5}</svg>'
            '</div><label class="fit"><input type="checkbox" tabindex="-1">'
            "Shrink the tree to fit, or swipe it</label>{6}</div>",
            left,
            top,
            right - left,
            bottom - top,
            self._way_up(clickable),
            concat(drawn),
            markup('<p class="note caption">{}</p>', caption) if caption else "",
            "" if clickable else Markup(' tabindex="0"'),  # with no node to go to, the keyboard could not scroll it
        )

    def _way_up(self, clickable: bool) -> Markup:
        if not (parent := self.top.parent):
            return Markup()
        said = f"↑ {count(self.top.depth, 'question')} above"
        if not clickable:
            return markup('<p class="note">{}</p>', said)
        return markup('<button type="button" class="film-button" data-node="{}">{}</button>', parent.index, said)

    def _edge(self, node: Place, child: Place) -> Markup:
        start, end, answer = self.boxes[node], self.boxes[child], self.answers[child]
        level = end.top - LINE * len(answer)
        return markup(
            '<g class="edge" data-key="{0}"><path d="M{1} {2}C{1} {5} {3} {2} {3} {5}V{4}"/>{6}</g>',
            key_of(child),
            start.x,
            start.bottom,
            end.x,
            end.top,
            level,
            concat(_lines(answer, end.x, level + 10)),
        )

    def _node(self, node: Node, is_chosen: bool, clickable: bool) -> Markup:
        box, faces = self.boxes[node], self.faces[node]
        button = markup(' role="button" tabindex="0" data-node="{}"', node.index) if clickable else ""
        return markup(
            '<g class="node {0}" id="node-{1}" data-key="node-{1}" data-rows="{2}" aria-current="{3}" '
            'aria-label="{4}"{5} style="--class:{6}" transform="translate({7} {8})"><title>{4}</title>'
            '<rect x="{9}" width="{10}" height="{11}" rx="8"/>{12}{13}</g>',
            "decision" if node.question else "leaf",
            node.index,
            dots.lines(self.table, self.rows[node]),
            "true" if is_chosen else "false",
            growth.described(node),
            button,
            colour_of(node),
            box.x,
            box.top,
            -box.width / 2,
            box.width,
            box.height,
            concat(_face(kind, face, box) for kind, face in faces.items()),
            concat(self._mix(node, box)) if self.palette else self._range(node, box),
        )

    def _spare(self, spare: Spare) -> Markup:
        box = self.boxes[spare]
        return markup(
            '<g class="node leaf spare" data-key="{0}" aria-label="{1}" style="--class:{2}" '
            'transform="translate({3} {4})"><title>{1}</title><rect x="{5}" width="{6}" height="{7}" rx="8"/>{8}</g>',
            key_of(spare),
            growth.spare_described(spare.node),
            colour_of(spare.node),
            box.x,
            box.top,
            -box.width / 2,
            box.width,
            box.height,
            _face("says", self.faces[spare]["says"], box),
        )

    def _range(self, node: Node, box: Box) -> Markup:
        """A bar from the node's lowest amount to its highest, on a track that spans the whole table's."""
        room = box.width - 14
        start, end = (room * (share - 0.5) for share in range_of(node))
        return markup(
            '<path class="track" d="M{0} {1}h{2}"/><path class="mix range" d="M{3:.1f} {1}H{4:.1f}"/>',
            -room / 2,
            box.height - 6,
            room,
            start,
            end,
        )

    def _mix(self, node: Node, box: Box) -> Iterator[Markup]:
        """A bar of the node's classes."""
        room = box.width - 14
        x = -room / 2
        for look, rows in zip(self.palette, node.counts.tolist(), strict=True):
            if rows:
                width = room * rows / node.size
                yield markup(
                    '<path class="mix" stroke="{}" d="M{:.1f} {}h{:.1f}"/>', look.colour, x, box.height - 6, width
                )
                x += width

    def _dot(self, traveller: Traveller) -> Markup:
        return markup(
            '<g class="traveller" data-key="{0}"><g data-key="{0}-look" transform="scale({1:.2f})">{2}</g></g>',
            traveller.key,
            self.pitch / (dots.SIZE + 6),
            self._look(traveller.row, self.top),
        )

    def _look(self, row: int, node: Node) -> Markup:
        return dots.dot(self.table, row, self.are_named, self.weights[node][row])


def _answer(place: Place) -> str:
    """What is written on the branch that leads to a place."""
    if isinstance(place, Spare):
        return growth.ANY_OTHER
    assert place.parent
    assert place.parent.question
    return words.answer(place.parent.question, place.branch)


def moved_to(spot: Point, delay: int = 0) -> dict[str, str]:
    """The attributes that move a keyed element. `delay` is in milliseconds."""
    return {"style": f"transform:translate({spot[0]:.0f}px,{spot[1]:.0f}px);transition-delay:{delay}ms"}


def _face(kind: str, face: Face, box: Box) -> Markup:
    first = (box.height - face.height) / 2 + LINE
    title = concat(_lines(face.title, 0, first))
    if kind == "says":  # its first letter is a marker
        marker = face.title[0][0]
        title = title.replace(marker, markup("<tspan>{}</tspan>", marker), 1)
    note = concat(_lines(face.note, 0, first + LINE * len(face.title)))
    return markup('<g class="{}">{}<g class="small">{}</g></g>', kind, title, note)


def _lines(lines: Sequence[str], x: float, y: float) -> Iterator[Markup]:
    for at, line in enumerate(lines):
        yield markup('<text x="{}" y="{}">{}</text> ', x, y + LINE * at, line)
