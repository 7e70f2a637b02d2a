"""What checking one file costs: the wait under default settings, and the harness's memory."""

import os
import re
import statistics
import subprocess
import time
from functools import partial
from pathlib import Path

from bench import ACCEPTED, Bench, Table, against, timed, workload
from tools import RUN_SECONDS, BenchError

MOST_SECONDS = 1
MOST_MIB = 100


def cached_check(bench: Bench) -> Table:
    runs = 1 if bench.quick else 3
    rows = []
    for language, solver in ACCEPTED.items():
        check = partial(bench.accepted_cases, solver)
        cases = check()  # Fills the build cache.
        seconds = statistics.median(timed(check)[0] for _ in range(runs))
        verdict = against(f"under {MOST_SECONDS}", seconds < MOST_SECONDS)
        rows.append([language, f"{cases:,}", f"{seconds:.2f}", verdict])
    method = f"`dpjudge check FILE` with the build cached; the median of {runs}."
    return Table("A default check", method, ["Language", "Cases", "Seconds", "Target"], rows)


def harness_mib(bench: Bench, *arguments: str | Path) -> float:
    """Polls the high-water mark, because the one from `wait4` would include the workers."""
    if not Path("/proc/self/status").exists():
        raise BenchError("measuring memory needs /proc")
    peak_kib, deadline = 0, time.monotonic() + RUN_SECONDS
    with subprocess.Popen(
        bench.check_command(*arguments),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env=os.environ | bench.environment(),
        cwd=bench.scratch,
    ) as process:
        while process.poll() is None:
            status = Path(f"/proc/{process.pid}/status").read_text()
            if mark := re.search(r"VmHWM:\s*(\d+)", status):
                peak_kib = int(mark[1])
            if time.monotonic() > deadline:
                process.kill()
            time.sleep(0.005)
    if process.returncode != 0:
        raise BenchError(f"dpjudge exited with {process.returncode}")
    return peak_kib / 1024


def peak_memory(bench: Bench) -> Table:
    counts = (10_000, 100_000) if bench.quick else (500_000, 5_000_000)
    settings = {f"{count:,} cases": workload(count) for count in counts}
    settings["Default settings"] = []
    rows = []
    for name, options in settings.items():
        mib = harness_mib(bench, ACCEPTED["C++"], *options)
        rows.append([name, f"{mib:.1f}", against(f"under {MOST_MIB}", mib < MOST_MIB)])
    method = "Peak resident memory of the harness alone, on one C++ function."
    return Table("Memory", method, ["Run", "MiB", "Target"], rows)
