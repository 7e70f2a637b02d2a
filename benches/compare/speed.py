"""Cases a second, each beside a peer that does the same job in the same run."""

import random
import runpy
import sys
from functools import partial
from pathlib import Path

from bench import ACCEPTED, LARGEST_VALUE, LONGEST_ROW, Bench, Table, against
from tools import ROOT, BenchError, run

PROGRAMS = ROOT / "tests/fixtures/programs"
METHOD = f"`coins-ii` with n spread over 1..{LONGEST_ROW}, by the wall time of the whole command."
TIMES_QUICKCHECK = {"Rust": 7, "C++": 7, "Java": 7, "JavaScript": 3.5}
SHARE_OF_BARE_LOOP = 0.6
PROGRAM_TIMES_STRESSED = 3
FUNCTION_TIMES_STRESSED = 1_000


def header(peer: str) -> list[str]:
    return ["Work", "dpjudge, cases/s", f"{peer}, cases/s", "Ratio", "Target"]


def row(work: str, rate: float, peer_rate: float, target: float) -> list[str]:
    ratio = rate / peer_rate
    verdict = against(f"{target:,}", ratio >= target)
    return [work, f"{rate:,.0f}", f"{peer_rate:,.0f}", f"{ratio:,.2f}", verdict]


def functions(bench: Bench) -> Table:
    def in_process(tool: str, count: int) -> int:
        return int(run([bench.in_process, tool, str(count)]).stdout)

    peer = bench.rate(partial(in_process, "quickcheck"), 20_000)
    library = bench.rate(partial(in_process, "library"), 100_000)
    rows = [row("Library", library, peer, TIMES_QUICKCHECK["Rust"])]
    for language, target in TIMES_QUICKCHECK.items():
        rate = bench.check_rate(ACCEPTED[language], 100_000)
        rows.append(row(f"{language} function", rate, peer, target))
    method = f"{METHOD} quickcheck runs in-process on one thread, with a scalar minimax."
    return Table("Functions", method, header("quickcheck"), rows)


def python(bench: Bench) -> Table:
    solve = runpy.run_path(str(ACCEPTED["Python"]))["Solution"]().firstWillWin
    draw = random.Random(1)
    lengths = list(range(1, LONGEST_ROW + 1)) * 50
    inputs = [[draw.randint(1, LARGEST_VALUE) for _ in range(length)] for length in lengths]

    def bare_loop(count: int) -> int:
        rounds = max(count // len(inputs), 1)
        for _ in range(rounds):
            for values in inputs:
                solve(values)
        return rounds * len(inputs)

    peer = bench.rate(bare_loop, 20_000)
    rate = bench.check_rate(ACCEPTED["Python"], 50_000)
    method = f"{METHOD} The bare loop only calls the solver, on rows made beforehand."
    rows = [row("Python function", rate, peer, SHARE_OF_BARE_LOOP)]
    return Table("Python", method, header("Bare loop"), rows)


def programs(bench: Bench) -> Table:
    def stress(program: Path, count: int) -> int:
        outcome = bench.stress(program, "--niter", str(count))
        if outcome.returncode != 0:
            raise BenchError(f"stressed rejected a right program:\n{outcome.stderr}")
        return count

    cpp, java = PROGRAMS / "cpp/plain.cpp", PROGRAMS / "java/Plain.java"
    script = PROGRAMS / "python/plain.py"
    run(["javac", "-d", bench.scratch, java])
    contenders = [
        ("C++", cpp, bench.compile_cpp(cpp)),
        ("Java", java, bench.launcher("java", ["java", "-cp", bench.scratch, java.stem])),
        ("Python", script, bench.launcher("python", [sys.executable, script])),
    ]
    rows = []
    for language, source, program in contenders:
        stress(program, 1)  # Builds what stressed needs, off the clock.
        peer = bench.rate(partial(stress, program), 20)
        whole, function = bench.check_rate(source, 200), bench.check_rate(ACCEPTED[language], 50_000)
        rows.append(row(f"{language} program", whole, peer, PROGRAM_TIMES_STRESSED))
        rows.append(row(f"{language} function", function, peer, FUNCTION_TIMES_STRESSED))
    method = (
        f"{METHOD} stressed takes only whole programs. It gets a generator and a minimax in C++, "
        "statically linked."
    )
    return Table("Beside a stress tester", method, header("stressed"), rows)
