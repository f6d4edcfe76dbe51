"""Viper's own words, so that a kernel of one source also runs as ordinary Python.

The viper compiler knows these names by itself. Anywhere else a pointer is the buffer that it is
made from. So such a kernel has no arithmetic on pointers, takes `ptr16` only of 16-bit items and
so on, and relies on no overflow.
"""

from ..grid import const as const

TYPE_CHECKING = False
if TYPE_CHECKING:
    import micropython as micropython
    from viper import ptr8 as ptr8
    from viper import ptr16 as ptr16
    from viper import ptr32 as ptr32
else:
    ptr8 = ptr16 = ptr32 = const  # Each gives what it is given.

    try:
        import micropython
    except ImportError:

        class micropython:
            viper = const
