"""How many faults that were written without sight of the search a default check catches."""

from bench import Bench, Table
from tools import ROOT

FIXTURES = ROOT / "tests/fixtures"
SETS = ["missed-bugs", "blind/first", "blind/second", "blind/third"]


def catches(bench: Bench) -> Table:
    rows = []
    for name in SETS:
        folders = sorted((FIXTURES / name).iterdir())[: 2 if bench.quick else None]
        verdicts = [bench.check(*folder.glob("wrong.*"), "--problem", folder)[0]["verdict"] for folder in folders]
        missed = [folder.name for folder, own in zip(folders, verdicts, strict=True) if own in ("AC", "NJ", "CE")]
        rows.append([f"`{name}`", f"{len(folders) - len(missed)} of {len(folders)}", ", ".join(missed)])
    method = "`dpjudge check` with default settings, on each folder's faulty file."
    return Table("Subtle faults", method, ["Set", "Caught", "Missed"], rows)
