"""What every measurement shares: the built programs, the clock and the table of results."""

import json
import shlex
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from tools import HERE, ROOT, BenchError, Command, run, stressed

T = TypeVar("T")

SOLUTIONS = ROOT / "solutions/coins-ii"
ACCEPTED = {
    "Rust": SOLUTIONS / "accepted/rolling.rs",
    "C++": SOLUTIONS / "accepted/solution.cpp",
    "Java": SOLUTIONS / "accepted/Solution.java",
    "JavaScript": SOLUTIONS / "accepted/solution.js",
    "Python": SOLUTIONS / "accepted/solution.py",
}
LONGEST_ROW = 20
LARGEST_VALUE = 10_000
# Past this, more cases are not making the run any longer.
MOST_CASES = 10**9


@dataclass
class Table:
    title: str
    method: str
    header: list[str]
    rows: list[list[str]]

    def __str__(self) -> str:
        lines = [self.header, ["---"] * len(self.header), *self.rows]
        grid = "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
        return f"## {self.title}\n\n{self.method}\n\n{grid}"


def timed(work: Callable[[], T]) -> tuple[float, T]:
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def workload(count: int) -> list[str]:
    """The options under which the exhaustive oracle answers every case."""
    return ["--max-size", str(LONGEST_ROW), "--count", str(count)]


def against(target: str, is_met: bool) -> str:
    return f"{target}: {'met' if is_met else '**missed**'}"


@dataclass
class Bench:
    dpjudge: Path
    in_process: Path
    scratch: Path
    quick: bool

    def rate(self, answer_cases: Callable[[int], int], count: int) -> float:
        """Cases a second, from the first run that is long enough. Earlier ones only size it."""
        goal = 0.1 if self.quick else 2.5
        while count <= MOST_CASES:
            seconds, cases = timed(lambda: answer_cases(count))  # noqa: B023
            if seconds >= 0.8 * goal:
                return cases / seconds
            count = int(max(count, cases) * min(1.1 * goal / seconds, 50))
        raise BenchError("the number of cases makes no difference to the time")

    def check_command(self, *arguments: str | Path) -> Command:
        return [self.dpjudge, "check", *arguments, "--format", "json"]

    def environment(self, cache: str = "cache") -> dict[str, str]:
        return {"DPJUDGE_CACHE_DIR": str(self.scratch / cache)}

    def check(self, *arguments: str | Path, cache: str = "cache") -> list[dict[str, Any]]:
        """The results of `dpjudge check`, run where there are no saved cases to help it."""
        command, env = self.check_command(*arguments), self.environment(cache)
        report = json.loads(run(command, statuses=(0, 1), env=env, cwd=self.scratch).stdout)
        if not report["confined"]:
            raise BenchError("dpjudge ran unconfined, and its targets assume confinement")
        return list(report["results"])

    def accepted_cases(self, solver: Path, *options: str) -> int:
        [result] = self.check(solver, *options)
        if result["verdict"] != "AC":
            raise BenchError(f"{solver} got {result['verdict']}: {result['message']}")
        return int(result["cases"])

    def check_rate(self, solver: Path, count: int) -> float:
        self.accepted_cases(solver, *workload(1))  # Fills the build cache.
        return self.rate(lambda cases: self.accepted_cases(solver, *workload(cases)), count)

    def compile_cpp(self, source: Path, *flags: str) -> Path:
        program = self.scratch / source.stem
        run(["g++", "-O2", *flags, source, "-o", program])
        return program

    def launcher(self, name: str, command: Command) -> Path:
        """A program that runs `command`, because stressed passes no arguments."""
        script = self.scratch / f"{name}.sh"
        script.write_text(f"#!/bin/sh\nexec {shlex.join(map(str, command))}\n")
        script.chmod(0o755)
        return script

    @cached_property
    def stress_kit(self) -> Command:
        """The generator and brute force that stressed needs, built to start as fast as they can."""
        limits = [f"-DLONGEST_ROW={LONGEST_ROW}", f"-DLARGEST_VALUE={LARGEST_VALUE}"]
        sampler = self.compile_cpp(HERE / "sampler.cpp", "-static", *limits)
        minimax = self.compile_cpp(HERE / "minimax.cpp", "-static")
        return [stressed(), "--no-progress", "--sampler", sampler, "--checker", minimax]

    def stress(self, solver: Path, *options: str | Path) -> subprocess.CompletedProcess[str]:
        return run([*self.stress_kit, *options, solver], statuses=(0, 1))
