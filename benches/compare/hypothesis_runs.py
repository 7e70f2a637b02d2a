"""Tests one solver of the `in_process` bench with Hypothesis, and prints each run's finding.

Usage: hypothesis_runs.py IN_PROCESS SOLVER RUNS
"""

import json
import subprocess
import sys

from hypothesis import given, seed, settings, strategies

from bench import LARGEST_VALUE, LONGEST_ROW

ROWS = strategies.lists(strategies.integers(1, LARGEST_VALUE), min_size=1, max_size=LONGEST_ROW)


class WrongAnswer(Exception):
    """Its argument is the row."""


def start(program: str, solver: str) -> subprocess.Popen[str]:
    pipe = subprocess.PIPE
    return subprocess.Popen([program, "answer", solver], stdin=pipe, stdout=pipe, text=True)


def ask(solver: subprocess.Popen[str], values: list[int]) -> str:
    assert solver.stdin and solver.stdout
    print(len(values), *values, file=solver.stdin, flush=True)
    return str(solver.stdout.readline())


def find(
    solver: subprocess.Popen[str], oracle: subprocess.Popen[str], run: int
) -> list[int] | None:
    # A database would hand one run's finding to the next, and a deadline would time the pipes.
    @settings(settings.get_profile("default"), database=None, deadline=None)
    @seed(run)
    @given(ROWS)
    def agrees(values: list[int]) -> None:
        if ask(solver, values) != ask(oracle, values):
            raise WrongAnswer(values)

    try:
        agrees()
    except WrongAnswer as failure:
        return list(failure.args[0])
    return None


def main() -> None:
    program, name, runs = sys.argv[1:]
    with start(program, name) as solver, start(program, "minimax") as oracle:
        print(json.dumps([find(solver, oracle, run) for run in range(int(runs))]))


if __name__ == "__main__":
    main()
