"""Runs commands, and finds, installs or builds the tools that are compared."""

import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
INSTALLED = ROOT / "target/compare"
RUN_SECONDS = 300
BUILD_SECONDS = 1800

Command = Sequence[str | Path]


class BenchError(Exception):
    """A measurement cannot be made, or would not mean what it claims."""


def cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run(
    command: Command,
    *,
    statuses: Collection[int] = (0,),
    env: Mapping[str, str] | None = None,
    cwd: Path = ROOT,
    seconds: int = RUN_SECONDS,
) -> subprocess.CompletedProcess[str]:
    """Runs `command` to its end, which must be one of `statuses`."""
    words = [str(word) for word in command]
    try:
        process = subprocess.Popen(
            words,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env={**os.environ, **(env or {})},
            cwd=cwd,
            start_new_session=True,
        )
    except OSError as error:
        raise BenchError(f"{words[0]}: {error}") from error
    with process:
        try:
            stdout, stderr = process.communicate(timeout=seconds)
        except subprocess.TimeoutExpired as error:
            raise BenchError(str(error)) from error
        finally:
            # Its children would otherwise run on, and slow whatever is measured next.
            if process.returncode is None:
                os.killpg(process.pid, signal.SIGKILL)
    if process.returncode not in statuses:
        output = (stdout + stderr)[-2000:]
        raise BenchError(f"`{shlex.join(words)}` exited with {process.returncode}\n{output}")
    return subprocess.CompletedProcess(words, process.returncode, stdout, stderr)


def build(profile: str) -> tuple[Path, Path]:
    """The `dpjudge` command and the `in_process` bench."""
    print("Building dpjudge", file=sys.stderr)
    targets = ["--bin", "dpjudge", "--bench", "in_process"]
    command = ["cargo", "build", "--profile", profile, *targets]
    output = run([*command, "--message-format=json-render-diagnostics"], seconds=BUILD_SECONDS)
    messages = [json.loads(line) for line in output.stdout.splitlines()]
    built = {m["target"]["name"]: Path(m["executable"]) for m in messages if m.get("executable")}
    return built["dpjudge"], built["in_process"]


@cache
def stressed() -> Path:
    if found := shutil.which("stressed"):
        return Path(found)
    program = INSTALLED / "bin/stressed"
    if not program.exists():
        print("Installing stressed", file=sys.stderr)
        run(["cargo", "install", "stressed@^1.1", "--root", INSTALLED], seconds=BUILD_SECONDS)
    return program


@cache
def python_with_hypothesis() -> Path:
    own = INSTALLED / "venv/bin/python"
    for python in filter(None, map(shutil.which, ("python3", "python", str(own)))):
        if run([python, "-c", "import hypothesis"], statuses=(0, 1)).returncode == 0:
            return Path(python)
    print("Installing Hypothesis", file=sys.stderr)
    run([sys.executable, "-m", "venv", INSTALLED / "venv"])
    run([own, "-m", "pip", "install", "hypothesis>=6,<7"], seconds=BUILD_SECONDS)
    return own
