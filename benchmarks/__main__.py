"""`make bench`: every timing, each in a process of its own. Leave the machine idle meanwhile."""

import subprocess
import sys

BROWSER = "start", "lab", "classroom", "code", "chapter"
OFFLINE = "commands", "grid", "deeptype", "pruning", "far", "signatures"

for name in BROWSER + OFFLINE:
    print(f"\n== benchmarks.{name}", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
