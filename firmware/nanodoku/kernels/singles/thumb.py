"""viper.py in ARMv6-M Thumb, which halves the time of `deduce`.

    r0 masks    r1 the unit's cells    r2 index    r3 decided    r4 once    r5 twice    r6 mask
    r7 scratch    lr the unit's bit    r12 todo, with bit u set while unit u needs another look

`data` spells the few instructions that the assembler lacks.
"""

import micropython
from micropython import const

from . import self_test

# The core cannot divide: n * _NINTH >> 9 is n // 9, and n * _THIRD >> 5 is n // 3.
_NINTH = const(57)
_THIRD = const(11)


# fmt: off
@micropython.asm_thumb
def reduce(r0, r1, r2):
    mov(r7, 1)
    mov(lr, r7)
    asr(r7, r2, 31)                 # Every unit is to do if the cell is -1, or else that cell's.
    lsr(r7, r7, 5)
    mov(r12, r7)
    bne(UNIT)
    mov(r4, r2)
    mov(r2, 0)
    b(MARK)

    # Tally the unit's digits.
    label(UNIT)
    mov(r6, lr)
    eor(r7, r6)
    mov(r12, r7)
    mov(r3, 0)
    mov(r4, 0)
    mov(r5, 0)
    mov(r2, 8)
    label(TALLY)
    data(2, 0x5C8E)                 # ldrb r6, [r1, r2]
    lsl(r6, r6, 1)
    data(2, 0x5B86)                 # ldrh r6, [r0, r6]
    mov(r7, r6)
    and_(r7, r4)
    orr(r5, r7)
    orr(r4, r6)
    sub(r7, r6, 1)
    bmi(BROKEN)                     # The cell has no candidate.
    tst(r7, r6)
    bne(OPEN)
    tst(r3, r6)
    bne(BROKEN)                     # Two cells have the same digit.
    orr(r3, r6)
    label(OPEN)
    sub(r2, 1)
    bpl(TALLY)
    add(r4, 2)                      # This carries to bit 10 if every digit has a place.
    lsr(r4, r4, 10)
    beq(BROKEN)

    # Narrow each open cell to its hidden single, or else strike the decided digits.
    mov(r2, 8)
    label(NARROW)
    data(2, 0x5C8C)                 # ldrb r4, [r1, r2]
    lsl(r4, r4, 1)
    add(r4, r4, r0)                 # r4 = the mask's address
    ldrh(r6, [r4, 0])
    sub(r7, r6, 1)
    tst(r7, r6)
    beq(NEXT)
    mov(r7, r6)                     # r7 = its hidden singles
    bic(r7, r5)
    bne(HIDDEN)
    tst(r6, r3)
    beq(NEXT)
    bic(r6, r3)
    b(STORE)
    label(HIDDEN)
    mov(r6, r7)
    sub(r7, 1)
    tst(r7, r6)
    bne(BROKEN)                     # Two digits need this cell.
    label(STORE)
    strh(r6, [r4, 0])
    sub(r4, r4, r0)
    lsr(r4, r4, 1)
    label(MARK)                     # Add the units of cell r4 to todo.
    push({r2, r3})
    mov(r6, _NINTH)                 # r6 = its row, r4 = its column
    mul(r6, r4)
    lsr(r6, r6, 9)
    lsl(r7, r6, 3)
    add(r7, r7, r6)
    sub(r4, r4, r7)
    mov(r2, _THIRD)                 # r2 = its box
    mov(r3, _THIRD)
    mul(r2, r4)
    mul(r3, r6)
    lsr(r2, r2, 5)
    lsr(r3, r3, 5)
    add(r2, r2, r3)
    lsl(r3, r3, 1)
    add(r2, r2, r3)
    mov(r7, 1)                      # r7 = the bits of the box, the column and the row
    lsl(r7, r2)
    mov(r3, 1)
    lsl(r3, r4)
    lsl(r7, r7, 9)
    orr(r7, r3)
    mov(r3, 1)
    lsl(r3, r6)
    lsl(r7, r7, 9)
    orr(r7, r3)
    mov(r3, r12)
    orr(r7, r3)
    mov(r12, r7)
    pop({r2, r3})
    label(NEXT)
    sub(r2, 1)
    bpl(NARROW)

    # Go round to the next unit that is to do.
    mov(r6, lr)
    mov(r7, r12)
    label(SKIP)
    add(r1, 9)
    lsl(r6, r6, 1)
    lsr(r2, r6, 27)
    beq(TEST)
    sub(r1, 27 * 9)
    mov(r6, 1)
    label(TEST)
    mov(lr, r6)
    tst(r7, r6)
    bne(UNIT)
    cmp(r7, 0)
    bne(SKIP)
    mov(r0, 1)
    b(END)
    label(BROKEN)
    mov(r0, 0)
    label(END)
# fmt: on


self_test(reduce)
