"""`make bench`: every timing, each in a process of its own. Leave the machine idle meanwhile."""

import subprocess
import sys

for name in "start", "lab", "commands", "grid", "deeptype", "far", "chapter":
    print(f"\n== benchmarks.{name}", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
