"""Running Weka's J48 and R's rpart on our tables. Their tests are skipped where they are not installed."""

import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

WEKA = Path("/usr/share/java/weka.jar")
needs_weka = pytest.mark.skipif(not (WEKA.exists() and shutil.which("java")), reason="Weka is not installed")
needs_r = pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")


def output_of(*command, folder=None):
    return subprocess.run(command, capture_output=True, text=True, check=True, timeout=120, cwd=folder).stdout


def j48(tree, *flags):
    """The lines of the tree that it prints."""
    table, lines = tree.table, ["@relation table"]
    for column in table.features:
        kind = "numeric" if column.is_number else f"{{{','.join(filter(None, column.categories))}}}"
        lines.append(f"@attribute '{column.name}' {kind}")
    lines += [f"@attribute class {{{','.join(table.classes)}}}", "@data"]
    for row in range(len(table)):
        cells = ["?" if value is None else str(value) for value in table.case(row).values()]
        lines.append(",".join([*cells, table.classes[table.y[row]]]))
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "table.arff")).write_text("\n".join(lines), encoding="utf-8")
        output = output_of("java", "-cp", WEKA, "weka.classifiers.trees.J48", "-t", file, "-no-cv", *flags)
    return re.search(r"(?s)-{18}\n(.*?)Number of Leaves", output)[1].strip().splitlines()


def rpart(frames, control=""):
    """For each frame, whose target is `y`: the number of the leaf that each row is in."""
    script = f"""
        for (at in seq_len({len(frames)})) {{
            rows <- read.csv(paste0(at, ".csv"), stringsAsFactors = TRUE)
            cat(rpart::rpart(y ~ ., rows, control = rpart::rpart.control(xval = 0, {control}))$where, "\\n")
        }}"""
    with tempfile.TemporaryDirectory() as folder:
        for at, frame in enumerate(frames, 1):
            frame.to_csv(Path(folder, f"{at}.csv"), index=False)
        Path(folder, "grow.R").write_text(script)
        return [list(map(int, line.split())) for line in output_of("Rscript", "grow.R", folder=folder).splitlines()]
