"""`dpjudge stress` beside what contestants use: a shell loop, stressed and the compiler."""

import json
import shlex
import statistics
import sys
from functools import partial
from pathlib import Path

from bench import Bench, Table, against, timed
from speed import header, row
from tools import ROOT, BenchError, run, stressed

KIT = ROOT / "docs/stress"
DESCRIBED = ["--layout", "n; a[n]", "--constraints", "1 <= n <= 2*10^5; 1 <= a[i] <= 10^9"]
# The generator's inputs have up to this many values.
LONGEST = "10"
TIMES_LOOP, TIMES_STRESSED = 100, 20
SAVES = 5

LOOP = """for seed in $(seq {count}); do
    {python} {generator} $seed > input
    {solution} < input > actual
    {python} {brute} < input > expected
    cmp -s actual expected || exit 1
done"""


def stress(bench: Bench, solution: Path, verdict: str, *options: str | Path) -> int:
    """The number of cases that it took to reach `verdict`."""
    command = [bench.dpjudge, "stress", solution, KIT / "brute.py", *options, "--format", "json"]
    outcome = run([str(word) for word in command], statuses=(0, 1), env=bench.environment(), cwd=bench.scratch)
    [result] = json.loads(outcome.stdout)["results"]
    if result["verdict"] != verdict:
        raise BenchError(f"{solution} got {result['verdict']}: {result['message']}")
    return int(result["cases"])


def rates(bench: Bench) -> Table:
    source = bench.scratch / "right.cpp"
    source.write_text((KIT / "sol.cpp").read_text().replace("upper_bound", "lower_bound"))
    program = bench.compile_cpp(source)
    paths = {"python": sys.executable, "solution": program, "generator": KIT / "gen.py", "brute": KIT / "brute.py"}
    quoted = {name: shlex.quote(str(path)) for name, path in paths.items()}
    limits = [f"-DLONGEST_ROW={LONGEST}", "-DLARGEST_VALUE=20"]
    sampler = bench.compile_cpp(Path(__file__).with_name("sampler.cpp"), "-static", *limits)
    brute = bench.launcher("brute", [sys.executable, KIT / "brute.py"])

    def loop(count: int) -> int:
        run(["bash", "-c", LOOP.format(count=count, **quoted)], cwd=bench.scratch)
        return count

    def peer(count: int) -> int:
        run([stressed(), "--no-progress", "--sampler", sampler, "--checker", brute, "--niter", str(count), program])
        return count

    seeds = iter(range(2, 1000))

    def ours(options: list[str], count: int) -> int:
        # A new seed each time, so that no answer of the brute force comes from the cache.
        return stress(bench, source, "AC", *options, "--count", str(count), "--seed", str(next(seeds)))

    peer(1)  # Installs stressed, off the clock.
    peers = [("shell loop", bench.rate(loop, 10), TIMES_LOOP), ("stressed", bench.rate(peer, 20), TIMES_STRESSED)]
    rows = []
    for way, options, share in [
        ("`--layout`", [*DESCRIBED, "--max-size", LONGEST], 1),
        ("`--generator`", ["--generator", str(KIT / "gen.py")], 2),
    ]:
        ours(options, 1)  # Fills the build cache.
        rate = bench.rate(partial(ours, options), 20_000)
        rows += [row(f"{way}, beside {name}", rate, own, times // share) for name, own, times in peers]
    method = (
        f"A right C++ program and `docs/stress/brute.py`, with n spread over 1..{LONGEST}, by the wall time of the "
        "whole command. The shell loop runs `gen.py`, and stressed a generator in C++."
    )
    return Table("Stress testing", method, header("Peer"), rows)


def from_save(bench: Bench) -> Table:
    source = bench.scratch / "saved.cpp"
    ours, compiler = [], []
    for save in range(1 + SAVES):
        source.write_text(f"{(KIT / 'sol.cpp').read_text()}int save{save};\n")
        ours.append(timed(partial(stress, bench, source, "WA", *DESCRIBED))[0])
        compiler.append(timed(partial(bench.compile_cpp, source))[0])
    # The first run only warms the cache.
    seconds, peer = statistics.median(ours[1:]), statistics.median(compiler[1:])
    cells = [f"{seconds:.2f}", f"{peer:.2f}", f"{seconds / peer:.2f}", against("at most 1", seconds <= peer)]
    method = f"`docs/stress/sol.cpp` is changed, and `dpjudge stress` is run anew; the median of {SAVES}."
    columns = ["dpjudge, s", "`g++ -O2`, s", "Ratio", "Target"]
    return Table("From a save to its counterexample", method, columns, [cells])
