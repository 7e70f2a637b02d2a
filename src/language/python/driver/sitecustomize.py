"""What a submission finds in its interpreter, for Python 3 and Python 2: supplied names and error reports.

Python imports this before a program that runs as a process of its own. The driver imports it too.
"""

import sys

# These versions cap recursion through C at a few thousand calls, whatever the recursion limit is.
HAS_CAP = (3, 12) <= sys.version_info[:2] <= (3, 13)
if HAS_CAP:
    # Without its C half, lru_cache is not affected.
    sys.modules["_functools"] = None  # type: ignore[assignment]

import os
import struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterable  # noqa: F401

READY, ANSWERS, MALFORMED, CRASH, STACK_OVERFLOW, MEMORY, REJECTED, EXITED, STARTED, UNABLE, COUNTS = range(11)
MAGIC = 0x44504A00
FILE_NAME = "submission.py"
PATH = os.path.join(os.path.dirname(os.path.abspath(__file__)), FILE_NAME)
PYTHON2 = sys.version_info[0] == 2
BUILTINS = __import__("__builtin__" if PYTHON2 else "builtins")
MOST_STEPS = int(os.environ.get("DPJUDGE_MOST_STEPS", 0))
counts = [0] * int(os.environ.get("DPJUDGE_BLOCKS", 0))


def tick(block):
    # type: (int) -> bool
    counts[block] = count = counts[block] + 1
    if count > MOST_STEPS:
        raise SystemExit(1)
    return True


def reply(tag, count=0, payload=b""):
    # type: (int, int, Any) -> None
    data = payload if isinstance(payload, bytes) else payload.encode("utf-8", "replace")
    frame = struct.pack("iii", MAGIC + tag, count, len(data)) + data
    if counts and tag not in (READY, STARTED):
        frame = struct.pack("iii%di" % len(counts), MAGIC + COUNTS, 0, 4 * len(counts), *counts) + frame
        counts[:] = [0] * len(counts)
    while frame:
        frame = frame[os.write(4, frame) :]


def is_capped(error, trace):
    # type: (Any, Any) -> bool
    """Whether a recursion was stopped well short of the limit, by the cap on calls through C."""
    if not HAS_CAP or type(error).__name__ != "RecursionError":
        return False
    depth = 0
    while trace:
        depth, trace = depth + 1, trace.tb_next
    return 2 * depth < sys.getrecursionlimit()


def report(_kind, error, trace):
    # type: (Any, Any, Any) -> None
    """Sends an exception, with the submission's innermost line."""
    if is_capped(error, trace):
        cause = "Python %d.%d caps recursion through its built-in functions, whatever the limit is: use 3.11 or 3.14"
        return reply(UNABLE, 0, cause % sys.version_info[:2])
    line = 0
    while trace:
        line = trace.tb_lineno if trace.tb_frame.f_code.co_filename == PATH else line
        trace = trace.tb_next
    message = "exited without answering" if isinstance(error, SystemExit) else "%s: %s" % (type(error).__name__, error)
    tag = STACK_OVERFLOW if "maximum recursion depth" in message else CRASH
    return reply(MEMORY if isinstance(error, MemoryError) else tag, line, message.rstrip(": "))


def parse():
    # type: () -> tuple[bytes, Any]
    with open(PATH, "rb") as source:
        text = source.read()
    try:
        return text, compile(text, PATH, "exec", 0, True)
    except (SyntaxError, ValueError, RuntimeError, MemoryError) as error:
        line = getattr(error, "lineno", None) or 1
        cause = "%s:%d: %s: %s\n    " % (FILE_NAME, line, type(error).__name__, getattr(error, "msg", error))
        reply(STARTED)
        reply(REJECTED, 0, cause.encode("utf-8") + b"".join(text[3:].split(b"\n")[line - 1 : line]).strip())
        os._exit(0)


def names_in(code):
    # type: (Any) -> set[str]
    names, pending = set(), [code]  # type: set[str], list[Any]
    while pending:
        code = pending.pop()
        names.update(code.co_names)
        pending.extend(constant for constant in code.co_consts if hasattr(constant, "co_names"))
    return names


def has_unbound_names(text):
    # type: (bytes) -> bool
    """Whether the file uses a global name that it never binds."""
    import symtable

    source = text if PYTHON2 else text.decode("utf-8-sig")  # type: Any
    used = set()  # type: set[str]
    bound, pending = set(dir(BUILTINS) + ["__file__"]), [symtable.symtable(source, PATH, "exec")]
    while pending:
        table = pending.pop()
        pending.extend(table.get_children())
        for symbol in table.get_symbols():
            if symbol.is_global() or table.get_type() == "module":
                (bound if symbol.is_assigned() or symbol.is_imported() else used).add(symbol.get_name())
    return not used <= bound


def supply(wanted):
    # type: (set[str]) -> None
    """Provides these names from the modules that online judges import, as if they were built in."""
    modules = [name for name in os.environ["DPJUDGE_SUPPLIED"].split() if not (PYTHON2 and name == "typing")]
    supplied = {"sys": sys, "exit": sys.exit, "quit": sys.exit}  # type: dict[str, Any]
    for name in modules:
        supplied[name] = module = __import__(name)
        supplied.update((key, getattr(module, key)) for key in wanted & set(dir(module)) - set(modules))
    for name in wanted & set(supplied) - set(dir(BUILTINS)):
        setattr(BUILTINS, name, supplied[name])


def prepare_program():
    # type: () -> None
    text, code = parse()
    # Importing those modules takes longer than starting Python does.
    if has_unbound_names(text):
        supply(names_in(code))
    if HAS_CAP and b"threading" in text:
        threading = __import__("threading")  # type: Any
        usual = threading.excepthook
        threading.excepthook = lambda thrown: report(*thrown[:3]) if is_capped(*thrown[1:3]) else usual(thrown)
    sys.excepthook = report
    reply(STARTED)


sys.path += [folder for folder in os.environ["DPJUDGE_PACKAGES"].split(":") if folder and folder not in sys.path]
if os.environ["DPJUDGE_MODE"] == "once":
    prepare_program()
