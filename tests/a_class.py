"""A made-up class that answers a printed set by hand. It shares no code with the product, and knows its own marks."""

import csv
import io
import re
from math import log

import naive

LN, UNWEIGHTED = "wrong: used ln for log₂", "wrong: averaged the branches without their weights"
KINDS = "careful", "ln", "unweighted", "miscopies the table", "miscopies a branch", "leaves gaps"
NEAR = 0.02  # a slip that changes a figure by less might pass for rounding, so the student does not make it


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def entropy(labels):
    return naive.impurity(labels, "entropy")


class Paper:
    """One sheet of the default kind: its table, and the words of its questions."""

    def __init__(self, files, number):
        rows = rows_of(files[f"table-{number:03}.csv"])
        *features, target = rows[0]
        self.y = [row[target] for row in rows]
        self.columns = {
            name: [int(row[name]) if row[name].isdigit() else row[name] for row in rows] for name in features
        }
        self.prompts = [row["question"] for row in rows_of(files["answers.csv"]) if row["sheet"] == str(number)]
        self.nodes = naive.grow(self.columns, self.y)
        self.offers = {offer["feature"]: offer for offer in self.nodes[0]["candidates"]}

    def branches(self, feature):
        cells = zip(self.columns[feature], self.y, strict=True)
        sides = [(says_yes(self.offers[feature], cell), label) for cell, label in cells]
        return [[label for side, label in sides if side == wanted] for wanted in (True, False)]

    def asked_branch(self):
        feature, sign = re.search(r"where (.+?) ([=≠≤>]) ", self.prompts[1]).groups()
        return feature, int(sign in "≠>")

    def typed(self, feature):
        offer = self.offers[feature]
        asked = f"<= {offer['threshold']:g}" if "threshold" in offer else f"= {offer['category']}"
        return f"{feature.lower()} {asked}"

    def new_case(self):
        case = dict(pair.split(" = ") for pair in self.prompts[-1].partition("? ")[2].split(", "))
        node = self.nodes[0]
        while split := node["split"]:
            node = self.nodes[node["children"][0 if says_yes(split, case[split["feature"]]) else 1]]
        return node["prediction"]


def says_yes(question, cell):
    return float(cell) <= question["threshold"] if "threshold" in question else cell == question["category"]


def sit(paper, kind, style):
    """Each answer, with the verdict that it deserves."""

    def figure(own, true, verdict):
        return (own, verdict) if abs(own - true) >= NEAR else (true, "right")

    unit = log(2) if kind == "ln" else 1
    whole = entropy(paper.y)
    parent = whole * unit + (0.023 if kind in ("miscopies the table", "leaves gaps") else 0)
    asked, side = paper.asked_branch()
    part = entropy(paper.branches(asked)[side])
    own_part = part * unit - (0.437 if kind == "miscopies a branch" else 0)
    answers = [
        figure(parent, whole, LN if kind == "ln" else "wrong"),
        figure(own_part, part, LN if kind == "ln" else "wrong"),
    ]

    gains = {}
    for feature, offer in paper.offers.items():
        left = 0
        for at, labels in enumerate(paper.branches(feature)):
            weight = 0.5 if kind == "unweighted" else len(labels) / len(paper.y)
            left += weight * (own_part if (feature, at) == (asked, side) else entropy(labels) * unit)
        verdict = {"unweighted": UNWEIGHTED, "leaves gaps": "wrong"}.get(kind, "follows")
        answers.append(figure(parent - left, offer["gain"], verdict))
        gains[feature] = round(answers[-1][0], 3)
    answers = [(f"{own:.3f}", verdict) for own, verdict in answers]

    root = max(gains, key=gains.get)
    written = ["ABC"[list(gains).index(root)], paper.typed(root), root.upper()][style % 3]
    answers.append((written, "right" if root == paper.nodes[0]["split"]["feature"] else "follows"))
    answers += [("", "by hand"), (paper.new_case().lower(), "right")]
    if kind == "leaves gaps":  # so the gains come from a figure that the marker never sees
        answers[0] = answers[-1] = ("", "blank")
    return answers


def answer_all(files, count):
    """The file that a form would export, and the verdicts of each student."""
    papers = [Paper(files, number) for number in range(1, count + 1)]
    titles = [f"{number}. {prompt[:30]}…" for number, prompt in enumerate(papers[0].prompts, start=1)]
    lines, expected = [["Timestamp", "Email Address", "Name", "Sheet", *titles]], {}
    for number, paper in enumerate(papers, start=1):
        answers = sit(paper, KINDS[number % len(KINDS)], number // len(KINDS))
        sheet = [str(number), f"Sheet {number}", f"{number:03}", f"#{number}"][number % 4]
        written = [one.replace(".", ",") if number % 5 == 0 else one for one, _ in answers]
        lines.append(["2026/03/02 9:15:00", f"s{number}@example.org", f"Student {number}", sheet, *written])
        expected[f"Student {number}"] = [verdict for _, verdict in answers]
    exported = io.StringIO()
    csv.writer(exported).writerows(lines)
    return exported.getvalue(), expected


def check(marks, expected):
    """Where more than one slip gives a figure, the student's own must be among those named."""
    rows = rows_of(marks)
    assert [row["student"] for row in rows] == list(expected)
    for number, row in enumerate(rows, start=1):
        student, sheet, score, out_of, *verdicts = row.values()
        wanted = expected[student]
        assert [one.partition(":")[0] for one in verdicts] == [one.partition(":")[0] for one in wanted], student
        assert all(own.partition(": ")[2] in one for own, one in zip(wanted, verdicts, strict=True)), student
        assert (sheet, score, out_of) == (str(number), str(wanted.count("right") + wanted.count("follows")), "7")
