"""Judging a class with nothing cached, beside only compiling it."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bench import ACCEPTED, SOLUTIONS, Bench, Table, against, timed
from tools import BenchError, cores, run

WRONG = {
    "C++": SOLUTIONS / "wrong_answer/tie_as_win.cpp",
    "Java": SOLUTIONS / "wrong_answer/TieAsWin.java",
    "Python": SOLUTIONS / "wrong_answer/tie_as_win.py",
}
CPP_HEADING = "#include <bits/stdc++.h>\nusing namespace std;\n"


def write_class(folder: Path, per_language: int) -> list[Path]:
    """Every third student is wrong. Each names a variable differently, so no build is shared."""
    files = []
    for student in range(per_language):
        for language, wrong in WRONG.items():
            model = wrong if student % 3 == 0 else ACCEPTED[language]
            source = model.read_text().replace("previous", f"previous{student}")
            file = folder / f"student{student}" / f"Solution{model.suffix}"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(CPP_HEADING + source if language == "C++" else source)
            files.append(file)
    if len({file.read_text() for file in files}) < len(files):
        raise BenchError("the files of the class are not all distinct")
    return files


def compile_only(file: Path) -> None:
    if file.suffix == ".cpp":
        run(["g++", "-O2", "-c", file], cwd=file.parent)
    elif file.suffix == ".java":
        run(["javac", file])


def cold_class(bench: Bench) -> Table:
    folder = bench.scratch / "class"
    files = write_class(folder, 3 if bench.quick else 30)
    judging, results = timed(lambda: bench.check(folder, cache="cold-cache"))
    verdicts = Counter(result["verdict"] for result in results)
    if verdicts != {"AC": len(files) * 2 // 3, "WA": len(files) // 3}:
        raise BenchError(f"a third of the class is wrong, but the verdicts are {dict(verdicts)}")
    with ThreadPoolExecutor(cores()) as pool:
        compiling, _ = timed(lambda: list(pool.map(compile_only, files)))
    ratio = judging / compiling
    cells = [f"{judging:.1f}", f"{compiling:.1f}", f"{ratio:.2f}", against("at most 1", ratio <= 1)]
    return Table(
        "A class, cold cache",
        "Distinct C++, Java and Python files in equal shares, a third of them wrong. The peer runs "
        f"`g++ -O2 -c` or `javac` on each file, {cores()} at a time, and neither links nor tests.",
        ["Files", "dpjudge, s", "Only compiling, s", "Ratio", "Target"],
        [[str(len(files)), *cells]],
    )
