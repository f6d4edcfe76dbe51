"""Stands in for the module `micropython`, and for the runtime that its native code calls.

The library runs as source, but each viper or assembler function is replaced by its built code.
That may take and give any object, and may use globals, subscripts, calls, methods, lists,
tuples, unpacking and loops. It may keep a buffer's address, but may not do arithmetic on objects.
"""

import builtins
import ctypes
import struct
import sys
from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import Any, NamedTuple

from nanodoku_host.install import boards, build
from native import mpy
from native.guest import Guest
from native.stubs import PROCESSORS, SERVICES

_LOAD = 4  # What a subscript is given in place of a value to store
_BOOL, _INT = 1, 2  # Viper's types. 0 is an object, and the rest are unsigned.
_TYPE_MASK = 15


class Service(IntEnum):
    """The runtime's functions, numbered as in MicroPython's py/nativeglue.h."""

    FROM_OBJECT = 3
    TO_OBJECT = 4
    SWAP_GLOBALS = 5
    LOAD_GLOBAL = 7
    LOAD_ATTRIBUTE = 9
    LOAD_METHOD = 10
    SUBSCRIPT = 15
    IS_TRUE = 16
    NEW_TUPLE = 19
    NEW_LIST = 20
    CALL_FUNCTION = 27
    CALL_METHOD = 28
    ITERATOR = 30
    NEXT = 31
    UNPACK = 39
    DIVIDE = 46
    MODULO = 47


class Native(NamedTuple):
    runtime: "Runtime"
    name: str
    address: int
    context: int | None  # Only viper has one.

    def __call__(self, *arguments: object) -> object:
        return self.runtime.call(self, arguments)


class Runtime:
    const = int

    def __init__(self, board: boards.Board, counting: bool) -> None:
        self.processor = PROCESSORS[str(board.march)]
        self.guest = Guest(self.processor, self._serve, counting)
        self.files = build.modules(board)
        self.unused: set[str] = set()  # Functions that have been loaded and never run
        self.modules: dict[str, tuple[list[bytes], int]] = {}
        self.names: list[tuple[str, str | int]] = []  # Each with its module
        self.built_in: dict[str | int, str] = {}
        self.objects: list[Any] = []  # Those that native code may hold
        self.buffers: dict[tuple[int, int], tuple[Any, int]] = {}  # With their places in the guest
        services = map(self.processor.service, range(3, SERVICES))
        self.table = self.guest.put_words(*map(self._word, (None, False, True)), *services)

    def viper(self, function: Callable[..., Any], is_viper: bool = True) -> Native:
        module = function.__module__
        if module not in self.modules:
            self.modules[module] = self._load(module)
        if is_viper:  # A file that uses just these names shows their numbers.
            names = function.__code__.co_names
            probe = build.compiled("", "".join(f"None.{name}\n" for name in names).encode(), None)
            self.built_in |= zip(mpy.Module(probe).names[::-1], names[::-1], strict=False)
        functions, context = self.modules[module]
        address = self.guest.put(functions.pop(0), code=True) | self.processor.thumb
        self.unused.add(name := f"{module}.{function.__name__}")
        return Native(self, name, address, context if is_viper else None)

    def asm_thumb(self, function: Callable[..., Any]) -> Native:
        return self.viper(function, is_viper=False)

    def _load(self, module: str) -> tuple[list[bytes], int]:
        if not (content := self.files.get(f"lib/{module.replace('.', '/')}.mpy")):
            raise ImportError(module)
        file, first, put = mpy.Module(content), len(self.names), self.guest.put_words
        self.names += [(module, name) for name in file.names]
        names = self.guest.put(struct.pack(f"<{len(file.names)}H", *range(first, len(self.names))))
        words = (self.table if c is mpy.FUNCTION_TABLE else self._word(c) for c in file.constants)
        return file.functions, put(0, put(0, 0, names, put(*words)))

    def call(self, function: Any, arguments: Sequence[Any], from_native: bool = False) -> object:
        is_native, held = isinstance(function, Native), len(self.objects)
        crossing = is_native != from_native
        if crossing:
            self._copy_buffers(inwards=is_native)
        if not is_native:
            result = function(*arguments)
        elif function.context is None:
            result = self.guest.call(function.address, *map(self._machine_word, arguments))
        else:
            words = self.guest.put_words(*map(self._word, arguments))
            result = self._value(
                self.guest.call(function.address, function.context, len(arguments), 0, words)
            )
        if is_native:
            self.unused.discard(function.name)
            del self.objects[held:]
        if crossing:
            self._copy_buffers(inwards=from_native)
        return result

    def _copy_buffers(self, inwards: bool) -> None:
        for key, (buffer, address) in list(self.buffers.items()):
            ours, theirs = memoryview(buffer).cast("B"), self.guest.view(address, key[1])
            if len(ours) != key[1] or inwards and sys.getrefcount(buffer) <= 4:
                del self.buffers[key]  # It has been resized, or only this method knows of it.
            elif inwards:
                theirs[:] = ours
            elif not ours.readonly:
                ours[:] = theirs
            elif ours != theirs:
                raise SystemExit("the native code wrote to a constant")

    def _word(self, value: object) -> int:
        if type(value) is int and -(1 << 30) <= value < 1 << 30:
            return value << 1 | 1
        self.objects.append(value)
        return 8 * len(self.objects)

    def _value(self, word: int) -> Any:
        return word >> 1 if word & 1 else self.objects[word // 8 - 1]

    def _values(self, count: int, address: int) -> list[Any]:
        return [self._value(word) for word in self.guest.read(address, count)]

    def _machine_word(self, value: Any) -> int:
        """A number, or the address of a buffer."""
        if value is None or isinstance(value, int):
            return int(value or 0)
        if isinstance(value, memoryview) and not value.readonly:
            part, whole = (ctypes.c_char.from_buffer(view) for view in (value, value.obj))
            return self._machine_word(value.obj) + ctypes.addressof(part) - ctypes.addressof(whole)
        buffer = value.encode() if isinstance(value, str) else value
        key = id(buffer), memoryview(buffer).nbytes
        if key not in self.buffers:
            self.buffers[key] = buffer, self.guest.put(bytes(buffer))
        return self.buffers[key][1]

    def _name(self, number: int) -> tuple[dict[str, Any], str]:
        module, name = self.names[number]
        return vars(sys.modules[module]), self.built_in.get(name) or str(name)

    def _serve(self, service: int, *words: int) -> int:
        """Do what native code asks of the runtime. It passes up to three words."""
        word, value, values = self._word, self._value, self._values
        match service, *words[:3]:
            case Service.FROM_OBJECT, thing, kind, _:
                return self._machine_word(value(thing)) if kind & _TYPE_MASK else thing
            case Service.TO_OBJECT, number, kind, _:
                if not kind & _TYPE_MASK:
                    return number
                signed = {_BOOL: bool(number), _INT: number}
                return word(signed.get(kind & _TYPE_MASK, number & 0xFFFFFFFF))
            case Service.SWAP_GLOBALS, _, _, _:
                return 0  # They are unchanged.
            case Service.LOAD_GLOBAL, number, _, _:
                space, name = self._name(number)
                return word(space[name] if name in space else getattr(builtins, name))
            case Service.LOAD_ATTRIBUTE, thing, number, _:
                return word(getattr(value(thing), self._name(number)[1]))
            case Service.LOAD_METHOD, thing, number, slots:
                self.guest.write(slots, [word(getattr(value(thing), self._name(number)[1])), 0])
                return 0
            case Service.SUBSCRIPT, thing, index, item:
                if item == _LOAD:
                    return word(self.call(value(thing).__getitem__, [value(index)], True))
                return word(self.call(value(thing).__setitem__, [value(index), value(item)], True))
            case Service.IS_TRUE, thing, _, _:
                return bool(value(thing))
            case Service.NEW_TUPLE, count, items, _:
                return word(tuple(values(count, items)))
            case Service.NEW_LIST, count, items, _:
                return word(values(count, items))
            case Service.CALL_FUNCTION, function, count, arguments:
                return word(self.call(value(function), values(count, arguments), True))
            case Service.CALL_METHOD, count, _, slots:  # The method and its object come first.
                [method] = values(1, slots)
                return word(self.call(method, values(count, slots + 8), True))
            case Service.ITERATOR, thing, slots, _:  # A `for` keeps it on the stack.
                self.guest.write(slots, [0, word(iter(value(thing)))])
                return 0
            case Service.NEXT, slots, _, _:
                return next(map(word, value(self.guest.read(slots, 2)[1])), 0)
            case Service.UNPACK, sequence, _, slots:
                self.guest.write(slots, [word(item) for item in reversed(value(sequence))])
                return 0
            case Service.DIVIDE, dividend, divisor, _:
                return dividend // divisor
            case Service.MODULO, dividend, divisor, _:
                return dividend % divisor
        raise SystemExit(f"native code calls entry {service} of the runtime, which has no stand-in")
