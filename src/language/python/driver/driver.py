"""The worker's side of the protocol, for Python 3 and Python 2.

Usage: driver.py RECURSION_LIMIT [OWNER MEMBER ANSWER KINDS...]
DPJUDGE_MODE is function or program. ANSWER is `result`, or `a0` for a function that works in place.
`DpjudgeNodes` says what a kind is. The answer's comes first.
"""

import array
import io
import os
import sys

import sitecustomize as environment
from nodes import DpjudgeNodes
from sitecustomize import ANSWERS, BUILTINS, EXITED, MALFORMED, PYTHON2, READY, STARTED, reply
from wire import put, take

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

# Written out for each signature, so that a case costs little more than the call itself.
LOOP = """
def run(words, at, count, answers):
    keep = answers.append
    for _ in range(count):
        %s
        result = Owner%s(%s)%s
        if %s:
            keep(result)
        elif not put(result, returns, answers, nodes):
            raise Malformed(result)
    return at
"""
TAKE = "a%d, at = take(words, at, kinds[%d], nodes)"
TAKE_ROW = "end = at + 1 + words[at]; a%d = words[at + 1:end]; at = end"

requests = io.open(3, "rb")


class Malformed(Exception):
    """Holds an answer of the wrong type."""


def receive(count):
    # type: (int) -> list[int]
    data = requests.read(4 * count)
    if len(data) < 4 * count:
        os._exit(0)
    return array.array("i", data).tolist()


def load(code, name):
    # type: (Any, str) -> dict[str, Any]
    """Runs the file as a new module."""
    sys.modules[name] = type(sys)(name)
    namespace = vars(sys.modules[name])
    namespace["__file__"] = environment.PATH
    eval(code, namespace)
    return namespace


def lift_cap():
    # type: () -> None
    """Has the built-in functions that consume a generator pull its items from Python, where no cap applies."""

    def pulling(function, decisive):
        # type: (Any, Any) -> Any
        def stand_in(*arguments, **options):
            # type: (Any, Any) -> Any
            if not arguments or not hasattr(arguments[0], "gi_frame"):
                return function(*arguments, **options)
            items = []
            for item in arguments[0]:
                if decisive is not None and bool(item) is decisive:
                    return decisive
                items.append(item)
            return function(items, *arguments[1:], **options)

        return stand_in

    for name, decisive in {"max": None, "min": None, "sum": None, "sorted": None, "any": True, "all": False}.items():
        setattr(BUILTINS, name, pulling(getattr(BUILTINS, name), decisive))


def build_loop(namespace, owner, member, answer, *spelt_kinds):
    # type: (dict[str, Any], str, str, str, str) -> Any
    returns, kinds = eval(spelt_kinds[0]), [eval(kind) for kind in spelt_kinds[1:]]
    scope = dict(take=take, put=put, returns=returns, kinds=kinds, Malformed=Malformed)  # type: dict[str, Any]
    scope.update(Owner=eval(owner, namespace), nodes=DpjudgeNodes(namespace))
    steps = [TAKE_ROW % index if kind == ["i"] else TAKE % (index, index) for index, kind in enumerate(kinds)]
    names = ", ".join("a%d" % index for index in range(len(kinds)))
    after = "" if answer == "result" else "; result = " + answer
    is_plain = "result is True or result is False" if returns == "b" else "False"
    eval(compile(LOOP % ("; ".join(steps), member, names, after, is_plain), "loop", "exec"), scope)
    return scope["run"]


def serve_function(code, arguments):
    # type: (Any, list[str]) -> None
    def start():
        # type: () -> Any
        return build_loop(load(code, "submission"), *arguments)

    DpjudgeNodes.supply(vars(BUILTINS), "".join(arguments[3:]))
    run, may_lift_cap = start(), environment.HAS_CAP
    reply(READY)
    while True:
        count, one_by_one, size = receive(3)
        words, at, group = receive(size), 0, 1 if one_by_one else count
        while count > 0:
            answers = array.array("i")  # type: Any
            try:
                at, count = run(words, at, group, answers), count - group
                reply(ANSWERS, group, answers.tostring() if PYTHON2 else answers.tobytes())
            except Malformed as wrong:
                reply(MALFORMED, 0, repr(wrong.args[0])[:200])
                break
            except DpjudgeNodes.Cycle:
                reply(MALFORMED, 0, "nodes that form a cycle")
                break
            except BaseException:
                if not (may_lift_cap and environment.is_capped(*sys.exc_info()[1:])):
                    environment.report(*sys.exc_info())
                    break
                # The stand-ins are slower, so only a solver that needs them gets them.
                lift_cap()
                run, may_lift_cap = start(), False


def run_program(code):
    # type: (Any) -> int
    """Runs the file as the main module, and gives its exit status."""
    status = None  # type: Any
    try:
        load(code, "__main__")
    except SystemExit as stop:
        status = stop.code
    threading = sys.modules.get("threading")
    for thread in threading.enumerate() if threading else []:
        if thread is not threading.current_thread() and not thread.daemon:  # type: ignore[union-attr]
            thread.join()
    return status & 0xFF if isinstance(status, int) else int(status is not None)


def serve_program(code):
    # type: (Any) -> None
    # Programs close their standard streams, so each case gets them back from these copies.
    copies = [os.dup(0), os.dup(1)]
    limit = sys.getrecursionlimit()
    reply(READY)
    while True:
        sys.argv = [environment.PATH] + [str(word & 0xFFFFFFFF) for word in receive(receive(3)[2])]
        sys.stdin = sys.stdout = None
        for descriptor, copy in enumerate(copies):
            os.dup2(copy, descriptor)
        sys.stdin, sys.stdout = os.fdopen(0, "r"), os.fdopen(1, "w")
        # Holding on to these keeps the descriptors open if the program replaces sys.stdin.
        streams = [sys.stdin, sys.stdout]
        vars(sys).update(__stdin__=sys.stdin, __stdout__=sys.stdout)
        try:
            status = run_program(code)
            if "atexit" in sys.modules:
                sys.modules["atexit"]._run_exitfuncs()
            if not sys.stdout.closed:
                sys.stdout.flush()
            vars(sys.modules["__main__"]).clear()
            close(streams)
            reply(EXITED, status)
        except BaseException:
            # What it printed must come before the reply, or it would be taken for the next case's.
            failure = sys.exc_info()
            vars(sys.modules["__main__"]).clear()
            sys.stdout = None
            close(streams)
            environment.report(*failure)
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
    limit, arguments = int(sys.argv[1]), sys.argv[2:]
    sys.argv[:] = [environment.PATH]
    del sys.path[0]
    # Python 2 empties a module's globals once nothing refers to the module.
    sys.modules["driver"] = sys.modules["__main__"]
    # A submission that imports one of these names means a file of its own.
    for name in ["nodes", "wire"]:
        sys.modules["driver." + name] = sys.modules.pop(name)
    code = environment.parse()[1]
    environment.supply(environment.names_in(code))
    sys.setrecursionlimit(limit)
    vars(BUILTINS).update(dpjudge_tick=environment.tick)
    reply(STARTED)
    try:
        if os.environ["DPJUDGE_MODE"] == "function":
            serve_function(code, arguments)
        serve_program(code)
    except BaseException:
        environment.report(*sys.exc_info())
        os._exit(1)


main()
