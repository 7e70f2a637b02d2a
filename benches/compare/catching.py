"""How often each tool catches the same wrong solvers, and how small a row it then shows."""

import json
import statistics
from collections.abc import Callable

from bench import LARGEST_VALUE, LONGEST_ROW, SOLUTIONS, Bench, Table
from tools import HERE, BenchError, python_with_hypothesis, run

# For each run, the counterexample, or None if the solver passed.
Findings = list[list[int] | None]


def by_dpjudge(bench: Bench, solver: str, runs: int) -> Findings:
    file = SOLUTIONS / f"wrong_answer/{solver}.rs"
    results = [bench.check(file, "--seed", str(seed + 1))[0] for seed in range(runs)]
    if odd := [result for result in results if result["verdict"] not in ("AC", "WA")]:
        raise BenchError(f"{file} got {odd[0]['verdict']}: {odd[0]['message']}")
    failures = [result["counterexample"] for result in results]
    return [failure["input"]["values"] if failure else None for failure in failures]


def by_quickcheck(bench: Bench, solver: str, runs: int) -> Findings:
    return [json.loads(run([bench.in_process, "catch", solver]).stdout) for _ in range(runs)]


def by_stressed(bench: Bench, solver: str, _runs: int) -> Findings:
    """Its seeds always count up from 0, so one run says it all."""
    program = bench.launcher(solver, [bench.in_process, "answer", solver])
    saved = bench.scratch / f"{solver}.failing"
    budget = ["--niter", "100"] if bench.quick else []
    outcome = bench.stress(program, "--save-failing-to", saved, *budget)
    if outcome.returncode == 0:
        return [None]
    if not saved.exists():
        raise BenchError(f"stressed failed without a counterexample:\n{outcome.stderr}")
    return [[int(word) for word in saved.read_text().split()[1:]]]


def by_hypothesis(bench: Bench, solver: str, runs: int) -> Findings:
    script = [python_with_hypothesis(), HERE / "hypothesis_runs.py"]
    output = run([*script, bench.in_process, solver, str(runs)], cwd=bench.scratch)
    return list(json.loads(output.stdout))


TOOLS: dict[str, Callable[[Bench, str, int], Findings]] = {
    "dpjudge": by_dpjudge,
    "quickcheck": by_quickcheck,
    "stressed": by_stressed,
    "Hypothesis": by_hypothesis,
}


def summary(findings: Findings) -> str:
    rows = [row for row in findings if row is not None]
    caught = f"{len(rows)}/{len(findings)}"
    if not rows:
        return caught
    coins, total = statistics.median_low((len(row), sum(row)) for row in rows)
    return f"{caught}; n = {coins}, sum {total:,}"


def catch_rates(bench: Bench) -> Table:
    runs = 1 if bench.quick else 10
    rows = [
        [f"`{solver}`", *(summary(find(bench, solver, runs)) for find in TOOLS.values())]
        for solver in run([bench.in_process, "wrong-solvers"]).stdout.split()
    ]
    method = (
        "Runs that caught the solver under each tool's default settings, then the median "
        f"counterexample. The other tools are given a minimax and rows of 1..{LONGEST_ROW} values "
        f"in 1..{LARGEST_VALUE:,}. stressed has fixed seeds, so it runs once."
    )
    return Table("Wrong solvers", method, ["Solver", *TOOLS], rows)
