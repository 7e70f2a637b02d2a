import sys
import threading
from typing import Any, Callable


class TextLayout:
    """Values as text. A kind is a type's number of lists and its leaf, as in (1, "int")."""

    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")[::-1]

    @staticmethod
    def token(word: str, leaf: str) -> Any:
        if leaf == "string":
            return word
        return {"true": True, "false": False}[word.lower()] if leaf == "bool" else int(word)

    def row(self, leaf: str) -> list[Any]:
        return [self.token(word, leaf) for word in self.lines.pop().split()]

    def read(self, lists: int, leaf: str) -> Any:
        """The next parameter."""
        if lists == 0:
            return self.token(self.lines.pop(), leaf)
        length = self.row("int")[0]
        if lists == 2:
            return [self.row(leaf) for _ in range(length)]
        return [self.lines.pop() for _ in range(length)] if leaf == "string" else self.row(leaf)

    @staticmethod
    def line(values: list[Any], leaf: str) -> str:
        words = (str(bool(value)).lower() if leaf == "bool" else str(value) for value in values)
        return " ".join(words) + "\n"

    @classmethod
    def write(cls, value: Any, lists: int, leaf: str) -> str:
        if lists == 0:
            return cls.line([value], leaf)
        if lists == 1 and leaf != "string":
            return f"{len(value)}\n{cls.line(value, leaf)}"
        return f"{len(value)}\n" + "".join(cls.write(item, lists - 1, leaf) for item in value)

    @classmethod
    def serve(
        cls, solve: Callable[..., Any], params: list[tuple[int, str]], returns: tuple[int, str]
    ) -> None:
        """Answers the input on a thread, whose stack can be as deep as the input is long."""
        layout = cls(sys.stdin.buffer.read().decode())
        arguments = [layout.read(*kind) for kind in params]
        answers = []
        sys.setrecursionlimit(200_000)
        threading.stack_size(128 << 20)
        thread = threading.Thread(target=lambda: answers.append(solve(*arguments)))
        thread.start()
        thread.join()
        sys.stdout.buffer.write(cls.write(answers[0], *returns).encode())
