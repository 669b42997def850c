"""`python -m benchmarks [growing] [many] [features] [repaint] [hall]`: all of them if none is named."""

import subprocess
import sys

for name in sys.argv[1:] or ["growing", "many", "features", "repaint", "hall"]:
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)  # apart, so that none warms another
