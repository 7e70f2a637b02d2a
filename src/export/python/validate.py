import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Callable

from layout import TextLayout

ICPC_ACCEPT, ICPC_REJECT = 42, 43
# What reading a text of the wrong shape raises.
MALFORMED = (ValueError, LookupError, StopIteration)


class Rejected(Exception):
    """Says what is wrong with a file."""


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise Rejected(complaint)


def load(function: dict[str, str]) -> Callable[..., Any]:
    """A function of the problem's own, with its names kept apart from these."""
    names: dict[str, Any] = {"__name__": "problem"}
    exec(function["source"], names)  # noqa: S102
    loaded: Callable[..., Any] = eval(function["callee"], names)
    return loaded


def write_param(value: Any, lists: int, leaf: str) -> str:
    if lists < 2:
        return TextLayout.write(value, lists, leaf)
    columns = len(value[0]) if value else 0
    require(all(len(row) == columns for row in value), "the rows differ in length")
    return f"{len(value)} {columns}\n" + "".join(TextLayout.line(row, leaf) for row in value)


def read_input(problem: dict[str, Any], data: bytes) -> list[Any]:
    """Writing the values back shows up any stray space, zero, sign, count or line."""
    layout, kinds = TextLayout(data.decode()), [param["kind"] for param in problem["params"]]
    values = [layout.read(*kind) for kind in kinds]
    written = "".join(write_param(value, *kind) for value, kind in zip(values, kinds))
    require(written.encode() == data, "the text is not laid out exactly as it should be")
    return values


def read_tokens(words: Iterator[str], lists: int, leaf: str) -> Any:
    word = next(words)
    if lists:
        require(re.fullmatch("[0-9]+", word), f"{word!r} is not a length")
        return [read_tokens(words, lists - 1, leaf) for _ in range(int(word))]
    if leaf in ("int", "long"):
        limit = 1 << (31 if leaf == "int" else 63)
        is_integer = re.fullmatch("[-+]?[0-9]+", word) and -limit <= int(word) < limit
        require(is_integer, f"{word!r} is not of type {leaf}")
    return TextLayout.token(word, leaf)


def read_answer(data: bytes, lists: int, leaf: str) -> Any:
    """Strings may be empty or hold spaces, so they go by lines rather than by tokens."""
    text = data.decode().strip()
    if leaf == "string" and lists == 0:
        return text
    if leaf == "string" and lists == 1:
        first, *items = (line.strip() for line in text.split("\n"))
        require(len(items) <= int(first) <= len(data), "the length is wrong")
        return items + [""] * (int(first) - len(items))
    words = iter(text.split())
    answer = read_tokens(words, lists, leaf)
    require(next(words, None) is None, "there are extra tokens")
    return answer


def check_bounds(value: Any, lengths: list[list[int]], param: dict[str, Any]) -> None:
    if lengths:
        shortest, longest = lengths[0]
        require(shortest <= len(value) <= longest, f"{param['name']} has length {len(value)}")
        for item in value:
            check_bounds(item, lengths[1:], param)
    elif isinstance(value, str):
        require(value in param["alphabet"], f"{param['name']} holds {value!r}")
    else:
        require(param["low"] <= value <= param["high"], f"{param['name']} holds {value}")


def validate_input(problem: dict[str, Any]) -> None:
    values = read_input(problem, sys.stdin.buffer.read())
    for value, param in zip(values, problem["params"]):
        name, partner = param["name"], param["same_len_as"]
        check_bounds(value, param["lengths"], param)
        if param["sorted"]:
            require(list(value) == sorted(value), f"{name} is not sorted")
        if param["distinct"]:
            require(len(set(map(repr, value))) == len(value), f"{name} repeats an item")
        if partner is not None:
            require(len(value) == len(values[partner]), f"{name} differs in length from its pair")
    if problem["valid"]:
        require(load(problem["valid"])(*values), "`valid` rejects the input")


def validate_answer(problem: dict[str, Any]) -> None:
    data, kind = sys.stdin.buffer.read(), problem["returns"]
    answer = read_answer(data, *kind)
    require(TextLayout.write(answer, *kind).encode() == data, "the answer is not laid out exactly")
    if bounds := problem.get("answer"):
        check_bounds(answer, bounds["lengths"], bounds)


def compare(problem: dict[str, Any], input_file: str, answer_file: str, output: bytes) -> None:
    values = read_input(problem, Path(input_file).read_bytes())
    expected = read_answer(Path(answer_file).read_bytes(), *problem["returns"])
    actual = read_answer(output, *problem["returns"])
    if actual != expected:
        require(load(problem["checker"])(*values, expected, actual), "`check` rejects the answer")


def validate_output(problem: dict[str, Any]) -> None:
    """Arguments: INPUT ANSWER FEEDBACK_DIR. The output comes on standard input."""
    compare(problem, sys.argv[1], sys.argv[2], sys.stdin.buffer.read())


def judge_for_oj(problem: dict[str, Any]) -> None:
    """Arguments: INPUT OUTPUT ANSWER."""
    compare(problem, sys.argv[1], sys.argv[3], Path(sys.argv[2]).read_bytes())


def main(role: Callable[[dict[str, Any]], None], problem: str) -> None:
    accept, reject = (0, 1) if role is judge_for_oj else (ICPC_ACCEPT, ICPC_REJECT)
    try:
        role(json.loads(problem))
    except (Rejected, *MALFORMED) as error:
        complaint = str(error) if isinstance(error, Rejected) else f"malformed: {error!r}"
        if role is validate_output:
            Path(sys.argv[3], "judgemessage.txt").write_text(complaint + "\n", encoding="utf-8")
        else:
            print(complaint, file=sys.stderr)
        sys.exit(reject)
    sys.exit(accept)
