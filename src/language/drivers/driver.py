"""The worker's side of the protocol, for Python 3 and Python 2.

Usage: driver.py function|program|once SOURCE PACKAGES RECURSION_LIMIT [OWNER RECEIVER NAME TYPES...]
A type is its number of lists and then its leaf, as in 1int. The answer's type comes first.
"""

import sys

# These versions cap recursion through C at a few thousand calls, whatever the recursion limit is.
# Without its C half, lru_cache is not affected.
if (3, 12) <= sys.version_info[:2] <= (3, 13):
    sys.modules["_functools"] = None  # type: ignore[assignment]

import _ast
import array
import io
import os
import struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

READY, ANSWERS, MALFORMED, CRASH, STACK_OVERFLOW, MEMORY, REJECTED, EXITED = range(8)
MAGIC = 0x44504A00
FILE_NAME = "submission.py"
PYTHON2 = sys.version_info[0] == 2
BUILTINS = __import__("__builtin__" if PYTHON2 else "builtins")
# What online judges import. Later modules win where names clash.
SUPPLIED = ["string", "re", "random", "copy", "operator", "typing", "math", "bisect", "heapq"]
SUPPLIED += ["itertools", "functools", "collections"]

# Written out for each signature, so that a case costs little more than the call itself.
LOOP = """
def run(words, at, count, answers):
    keep = answers.append
    for _ in range(count):
        %s
        result = %s(%s)
        if %s:
            keep(result)
        elif not put(result, returns, answers):
            raise Malformed(result)
    return at
"""
TAKE_ROW = "end = at + 1 + words[at]; a%d = words[at + 1:end]; at = end"

requests = io.open(3, "rb")
replies = io.open(4, "wb")
failed_imports = []  # type: list[str]


class Malformed(Exception):
    """Holds an answer of the wrong type."""


def receive(count):
    # type: (int) -> list[int]
    data = requests.read(4 * count)
    if len(data) < 4 * count:
        os._exit(0)
    return array.array("i", data).tolist()


def reply(tag, count=0, payload=b""):
    # type: (int, int, Any) -> None
    data = payload if isinstance(payload, bytes) else payload.encode("utf-8", "replace")
    replies.write(struct.pack("iii", MAGIC + tag, count, len(data)) + data)
    replies.flush()


def report():
    # type: () -> None
    """Sends the exception that is being handled, with the submission's innermost line."""
    error, trace = sys.exc_info()[1:]
    if isinstance(error, Malformed):
        return reply(MALFORMED, 0, repr(error.args[0])[:200])
    line = 0
    while trace:
        line = trace.tb_lineno if trace.tb_frame.f_code.co_filename == FILE_NAME else line
        trace = trace.tb_next
    message = "%s: %s" % (type(error).__name__, error)
    if isinstance(error, SystemExit):
        message = "exited without answering"
    elif isinstance(error, NameError) and failed_imports:
        message += " (%s)" % "; ".join(failed_imports)
    tag = STACK_OVERFLOW if "maximum recursion depth" in message else CRASH
    return reply(MEMORY if isinstance(error, MemoryError) else tag, line, message.rstrip(": "))


def take(words, at, lists, leaf):
    # type: (list[int], int, int, str) -> tuple[Any, int]
    first, at = words[at], at + 1
    if lists:
        items = []
        for _ in range(first):
            item, at = take(words, at, lists - 1, leaf)
            items.append(item)
        return items, at
    if leaf == "string":
        data = bytes(bytearray(words[at : at + first]))
        return data if PYTHON2 else data.decode("utf-8"), at + first
    if leaf == "long":
        return words[at] << 32 | first & 0xFFFFFFFF, at + 1
    return bool(first) if leaf == "bool" else first, at


def put(value, kind, answers):
    # type: (Any, tuple[int, str], Any) -> bool
    """Says whether the value has the right type."""
    lists, leaf = kind
    try:
        if lists:
            items = list(value)
            answers.append(len(items))
            return all(put(item, (lists - 1, leaf), answers) for item in items)
        if leaf == "string":
            data = bytearray(value if PYTHON2 and isinstance(value, bytes) else value.encode("utf-8"))
            answers.extend([len(data)] + list(data))
            return True
        number = int(value)
        answers.extend([number] if leaf == "bool" else struct.unpack("<ii", struct.pack("<q", number)))
        return bool(number == value) and (leaf != "bool" or number in (0, 1))
    except (TypeError, ValueError, AttributeError, OverflowError, struct.error):
        return False


def parse(path):
    # type: (str) -> list[Any]
    """Compiles each top-level statement on its own, so that one may fail and the rest still run."""
    with open(path, "rb") as source:
        lines = source.read().split(b"\n")
    # The text is UTF-8 by now, whatever its first lines declare.
    lines[:2] = [line.replace(b"coding", b"c0ding") if line.startswith(b"#") else line for line in lines[:2]]
    text = b"\xef\xbb\xbf" + b"\n".join(lines) + b"\n"
    try:
        flags = compile(text, FILE_NAME, "exec", 0, True).co_flags
    except (SyntaxError, ValueError, RuntimeError, MemoryError) as error:
        line = getattr(error, "lineno", None) or 1
        cause = "%s:%d: %s: %s\n    " % (FILE_NAME, line, type(error).__name__, getattr(error, "msg", error))
        reply(REJECTED, 0, cause.encode("utf-8") + b"".join(lines[line - 1 : line]).strip())
        os._exit(0)
    future = __import__("__future__")
    flags &= sum(getattr(future, name).compiler_flag for name in future.all_feature_names[1:])
    tree = compile(text, FILE_NAME, "exec", _ast.PyCF_ONLY_AST, True)  # type: Any
    statements = []
    for statement in list(tree.body):
        tree.body = [statement]
        statements.append((statement, compile(tree, FILE_NAME, "exec", flags, True)))
    return statements


def load(statements, namespace):
    # type: (list[Any], dict[str, Any]) -> None
    """Runs the file, passing over imports that fail and whatever needs their names."""
    missing = set()  # type: set[str]
    for statement, code in statements:
        try:
            eval(code, namespace)
        except ImportError as error:
            if not isinstance(statement, (_ast.Import, _ast.ImportFrom)):
                raise
            missing.update((alias.asname or alias.name).split(".")[0] for alias in statement.names)
            failed_imports[:] = sorted(set(failed_imports + [str(error)]))
        except NameError as error:
            if "*" not in missing and not any("'%s'" % name in str(error) for name in missing):
                raise


def supply(statements):
    # type: (list[Any]) -> None
    """Provides the names that the file uses from the usual modules, as if they were built in."""
    wanted = set()  # type: set[str]
    pending = [code for _, code in statements]
    while pending:
        code = pending.pop()
        wanted.update(code.co_names)
        pending.extend(constant for constant in code.co_consts if hasattr(constant, "co_names"))
    supplied = {"sys": sys, "exit": sys.exit, "quit": sys.exit}  # type: dict[str, Any]
    for name in SUPPLIED:
        if not (PYTHON2 and name == "typing"):
            supplied[name] = module = __import__(name)
            supplied.update((key, getattr(module, key)) for key in wanted & set(dir(module)) - set(SUPPLIED))
    for name in wanted & set(supplied) - set(dir(BUILTINS)):
        setattr(BUILTINS, name, supplied[name])


def new_module(name):
    # type: (str) -> dict[str, Any]
    sys.modules[name] = type(sys)(name)
    return vars(sys.modules[name])


def build_loop(namespace, owner, receiver, name, codes):
    # type: (dict[str, Any], str, str, str, list[str]) -> Any
    returns, kinds = (int(codes[0][0]), codes[0][1:]), [(int(code[0]), code[1:]) for code in codes[1:]]
    scope = dict(take=take, put=put, returns=returns, Malformed=Malformed)  # type: dict[str, Any]
    if owner:
        scope["Owner"] = eval(owner, namespace)
    elif receiver == "instance":
        methods = dict((key, value) for key, value in namespace.items() if not key.startswith("__"))
        scope["Owner"] = type("Solution", (object,), methods)
    else:
        scope["Owner"] = sys.modules["submission"]
    steps = [
        TAKE_ROW % index if kind == (1, "int") else "a%d, at = take(words, at, %d, %r)" % ((index,) + kind)
        for index, kind in enumerate(kinds)
    ]
    callee = ("Owner()." if receiver == "instance" else "Owner.") + name
    names = ", ".join("a%d" % index for index in range(len(kinds)))
    is_plain = "result is True or result is False" if returns == (0, "bool") else "False"
    eval(compile(LOOP % ("; ".join(steps), callee, names, is_plain), "loop", "exec"), scope)
    return scope["run"]


def serve_function(statements, arguments):
    # type: (list[Any], list[str]) -> None
    namespace = new_module("submission")
    load(statements, namespace)
    run = build_loop(namespace, arguments[0], arguments[1], arguments[2], arguments[3:])
    reply(READY)
    while True:
        count, one_by_one, size = receive(3)
        words, at, group = receive(size), 0, 1 if one_by_one else count
        try:
            for _ in range(count // group):
                answers = array.array("i")  # type: Any
                at = run(words, at, group, answers)
                reply(ANSWERS, group, answers.tostring() if PYTHON2 else answers.tobytes())
        except BaseException:
            report()


def run_program(statements):
    # type: (list[Any]) -> int
    """Runs the file as the main module, and gives its exit status."""
    status = None  # type: Any
    try:
        load(statements, new_module("__main__"))
    except SystemExit as stop:
        status = stop.code
    threading = sys.modules.get("threading")
    for thread in threading.enumerate() if threading else []:
        if thread is not threading.current_thread() and not thread.daemon:  # type: ignore[union-attr]
            thread.join()
    return status & 0xFF if isinstance(status, int) else int(status is not None)


def serve_program(statements):
    # type: (list[Any]) -> None
    # Programs close their standard streams, so each case gets them back from these copies.
    copies = [os.dup(0), os.dup(1)]
    limit = sys.getrecursionlimit()
    reply(READY)
    while True:
        receive(3)
        sys.stdin = sys.stdout = None
        for descriptor, copy in enumerate(copies):
            os.dup2(copy, descriptor)
        sys.stdin, sys.stdout = os.fdopen(0, "r"), os.fdopen(1, "w")
        # Holding on to these keeps the descriptors open if the program replaces sys.stdin.
        streams = [sys.stdin, sys.stdout]
        vars(sys).update(__stdin__=sys.stdin, __stdout__=sys.stdout)
        try:
            status = run_program(statements)
            if "atexit" in sys.modules:
                sys.modules["atexit"]._run_exitfuncs()
            if not sys.stdout.closed:
                sys.stdout.flush()
            vars(sys.modules["__main__"]).clear()
            close(streams)
            reply(EXITED, status)
        except BaseException:
            report()
            vars(sys.modules["__main__"]).clear()
            close(streams)
        sys.setrecursionlimit(limit)


def close(streams):
    # type: (list[Any]) -> None
    for stream in streams:
        try:
            stream.close()
        except EnvironmentError:
            continue


def main():
    # type: () -> None
    mode, path, packages, limit = sys.argv[1:5]
    arguments, sys.argv[:] = sys.argv[5:], [FILE_NAME]
    sys.path[:] = sys.path[1:] + [folder for folder in packages.split(":") if folder]
    # Python 2 empties a module's globals once nothing refers to the module.
    sys.modules["driver"] = sys.modules["__main__"]
    statements = parse(path)
    supply(statements)
    sys.setrecursionlimit(int(limit))
    try:
        if mode == "function":
            serve_function(statements, arguments)
        elif mode == "program":
            serve_program(statements)
        status = run_program(statements)
    except BaseException:
        report()
        status = 1
    sys.exit(status)


main()
