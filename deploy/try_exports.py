"""Makes every export, a worksheet and its marks with the `dtree` command, and fails if one cannot be made."""

import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# What each format must hold, for the play-tennis table.
EXPECTED = {
    "text": b"Outlook",
    "html": b"<svg",
    "svg": b"<svg",
    "png": b"\x89PNG",
    "dot": b"digraph",
    "rules": b"Outlook",
    "python": b"def predict",
    "sql": b"CASE",
    "json": b'"Outlook"',
}
FOR_MANY_TREES = "html", "json", "python", "sql"


def dtree(*arguments: str) -> bytes:
    done = subprocess.run([sys.executable, "-m", "dtree_core", *arguments], cwd=ROOT, stdout=subprocess.PIPE)
    if done.returncode:
        sys.exit(f"Failed: dtree {' '.join(arguments)}")
    return done.stdout


def check(name: str, made: bytes, expected: bytes) -> None:
    if expected not in made:
        sys.exit(f"Failed: the {name} does not hold {expected!r}.")
    print(f"{name}: {len(made):,} bytes", flush=True)


if __name__ == "__main__":
    for form, expected in EXPECTED.items():
        check(f"{form} export", dtree("explain", "data/play_tennis.csv", "--format", form), expected)
    for kind, form in product(("forest", "adaboost", "gradient"), FOR_MANY_TREES):
        made = dtree("explain", "data/play_tennis.csv", "--ensemble", kind, "--trees", "3", "--format", form)
        check(f"{form} export of {kind}", made, EXPECTED[form])
    with tempfile.TemporaryDirectory() as folder:
        dtree("worksheet", "--out", folder)
        check("worksheet", b"".join(page.read_bytes() for page in Path(folder).glob("*.html")), b"<svg")
        answers = Path(folder, "handed-in.csv")
        answers.write_text("student,sheet,Q1\nfirst,1,99\n")
        check("marks", dtree("mark", folder, str(answers)), b"wrong")
