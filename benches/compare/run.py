"""Measures dpjudge beside quickcheck, stressed and Hypothesis, and prints Markdown tables."""

import argparse
import os
import platform
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import catching
import classroom
import footprint
import speed
import stressing
import subtle
from bench import Bench, Table
from tools import BenchError, build, cores, run

ROWS: dict[str, Callable[[Bench], Table]] = {
    "functions": speed.functions,
    "python": speed.python,
    "programs": speed.programs,
    "stress": stressing.rates,
    "save": stressing.from_save,
    "class": classroom.cold_class,
    "cached": footprint.cached_check,
    "memory": footprint.peak_memory,
    "catch": catching.catch_rates,
    "subtle": subtle.catches,
}


def machine() -> str:
    """The hardware and toolchains that the figures depend on."""
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    models = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    toolchains = ("rustc", "g++", "javac", "python3", "node")
    versions = [run([name, "--version"]).stdout.splitlines()[0] for name in toolchains]
    return (
        f"{cores()} cores of {models[0] if models else platform.machine()}, {memory:.0f} GiB, "
        f"{platform.system()} {platform.release()}.\n{'; '.join(versions[:-1])}; Node {versions[-1]}."
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=ROWS, default=ROWS, help="measure only these")
    parser.add_argument("--quick", action="store_true", help="try the script out; not for quoting")
    parser.add_argument("--profile", default="release", help="the Cargo profile to build")
    options = parser.parse_args()

    status = 0
    with tempfile.TemporaryDirectory(prefix="dpjudge-compare-") as scratch:
        bench = Bench(*build(options.profile), Path(scratch), options.quick)
        print(machine(), flush=True)
        if options.quick or options.profile != "release":
            print("\nA trial run: these figures are not for quoting.")
        for row in options.only:
            try:
                print(f"\n{ROWS[row](bench)}", flush=True)
            except BenchError as error:
                print(f"\nerror: `{row}` was not measured: {error}", file=sys.stderr)
                status = 1
    return status


if __name__ == "__main__":
    try:
        sys.exit(main())
    except BenchError as error:
        sys.exit(f"error: {error}")
