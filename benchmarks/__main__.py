"""`python -m benchmarks [growing] [features] [repaint] [hall]`: all of them if none is named. Prints Markdown."""

import subprocess
import sys

for name in sys.argv[1:] or ["growing", "features", "repaint", "hall"]:
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)  # apart, so that none warms another
