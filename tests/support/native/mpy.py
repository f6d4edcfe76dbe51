"""Reads the names, the constants and the machine code of an .mpy file of version 6."""

import io
from collections.abc import Iterator

FUNCTION_TABLE = object()  # The constant through which native code finds the runtime
_VIPER, _ASSEMBLER = 2, 3


class Module:
    def __init__(self, content: bytes) -> None:
        self._read = io.BytesIO(content[4:]).read
        names, constants = self._number(), self._number()
        self.names = [self._name() for _ in range(names)]
        self.constants = [self._constant() for _ in range(constants)]
        self.functions = list(self._functions())  # In the order of the source

    def _number(self) -> int:
        value, byte = 0, 128
        while byte & 128:
            [byte] = self._read(1)
            value = value << 7 | byte & 127
        return value

    def _name(self) -> str | int:
        """The names that are built into MicroPython go by number."""
        size, built_in = divmod(self._number(), 2)
        return size if built_in else self._read(size + 1)[:-1].decode()

    def _constant(self) -> object:
        [kind] = self._read(1)
        if kind < 5:
            return (FUNCTION_TABLE, None, False, True, ...)[kind]
        if kind == 10:
            return tuple(self._constant() for _ in range(self._number()))
        text = self._read(self._number())
        if kind < 7:
            self._read(1)
            return text.decode() if kind == 5 else text
        return int(text) if kind == 7 else float(text)

    def _functions(self) -> Iterator[bytes]:
        head = self._number()
        code, kind = self._read(head >> 3), head & 3
        for _ in range(3 if kind == _ASSEMBLER else bool(kind)):
            self._number()  # Its flags and signature
        if kind in (_VIPER, _ASSEMBLER):
            yield code
        for _ in range(self._number() if head & 4 else 0):
            yield from self._functions()
