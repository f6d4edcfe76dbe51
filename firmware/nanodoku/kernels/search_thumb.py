"""settle_viper.py, step for step, in ARMv6-M Thumb.

MicroPython's assembler has no aliases, so each register keeps one name throughout:

    r7 work    r6 frame    r5 dirty    r4 flag, a word's bit in dirty    r3 at, a word's address
    r2 places, or a count    r1 scratch    r0 mask
"""

import micropython
from micropython import const

from .frames_viper import use

# Byte offsets in work, in a band and in a frame.
_HASH = const(0)
_SEGMENT_ENDS = const(4)
_GATHER = const(8)
_DOWN_A_COLUMN = const(12)
_BITS = const(16)
_COLUMNS = const(80)
_KEEP = const(1104)
_STRANGERS = const(3152)
_OPEN = const(36)
_BAND = const(40)
_DIRTY = const(120)


# fmt: off
@micropython.asm_thumb
def settle(r0, r1):
    mov(r7, r0)
    lsl(r1, r1, 2)
    add(r6, r7, r1)
    ldr(r5, [r6, _DIRTY])
    cmp(r5, 0)
    bne(WORD)
    b(SETTLED)
    label(CONTRADICTION)
    mov(r0, 0)
    b(END)

    label(WORD)
    neg(r4, r5)                     # flag = the lowest in dirty
    and_(r4, r5)
    eor(r5, r4)
    ldr(r1, [r7, _HASH])            # r4 = where BITS describes that flag
    mul(r4, r1)
    lsr(r4, r4, 27)
    lsl(r4, r4, 1)
    add(r4, r4, r7)
    ldrb(r3, [r4, _BITS])           # at = its word
    lsl(r3, r3, 2)
    add(r3, r3, r6)
    ldr(r2, [r3, 0])                # places

    # Keep the segments that lie on some way through the band.
    lsr(r0, r2, 1)                  # mask = one bit for each occupied segment
    orr(r0, r2)
    lsr(r1, r2, 2)
    orr(r0, r1)
    ldr(r1, [r7, _SEGMENT_ENDS])
    and_(r0, r1)
    ldr(r1, [r7, _GATHER])
    mul(r0, r1)
    lsr(r0, r0, 23)
    add(r0, 255)                    # places &= KEEP[mask]; a load reaches only 124 bytes
    lsl(r0, r0, 2)
    add(r0, r0, r7)
    ldr(r0, [r0, _KEEP - 4 * 255])
    and_(r2, r0)
    beq(CONTRADICTION)
    push({r2, r3})                  # The word is out of the way until RESTORE.
    mov(r1, 0)
    str(r1, [r3, 0])

    # A box that is down to one column clears it in the other bands.
    lsr(r0, r2, 9)                  # mask = the occupied columns
    orr(r0, r2)
    lsr(r1, r2, 18)
    orr(r0, r1)
    lsl(r0, r0, 23)
    lsr(r0, r0, 22)
    add(r0, r0, r7)                 # mask = those that are alone in their box, in all three rows
    add(r0, _COLUMNS)
    ldrh(r0, [r0, 0])
    lsr(r0, r0, 4)
    beq(RESTORE)
    ldr(r1, [r7, _DOWN_A_COLUMN])
    mul(r0, r1)
    and_(r2, r0)                    # places &= mask
    mov(r12, r3)
    ldrb(r1, [r4, _BITS + 1])       # at, flag = the digit's word in the top band
    lsl(r3, r1, 2)
    add(r3, r3, r6)
    mov(r4, 1)
    lsl(r4, r1)
    ldr(r1, [r3, 0])
    tst(r1, r0)
    beq(MIDDLE)
    bic(r1, r0)
    str(r1, [r3, 0])
    orr(r5, r4)
    label(MIDDLE)
    ldr(r1, [r3, _BAND])
    tst(r1, r0)
    beq(BOTTOM)
    bic(r1, r0)
    str(r1, [r3, _BAND])
    lsl(r1, r4, 10)
    orr(r5, r1)
    label(BOTTOM)
    ldr(r1, [r3, 2 * _BAND])
    tst(r1, r0)
    beq(CELLS)
    bic(r1, r0)
    str(r1, [r3, 2 * _BAND])
    lsl(r1, r4, 20)
    orr(r5, r1)

    # A box that is down to one cell clears it for the other digits.
    label(CELLS)
    lsr(r1, r2, 9)                  # mask = the places with no other above or below
    lsr(r0, r2, 18)
    orr(r1, r0)
    lsl(r0, r2, 9)
    orr(r1, r0)
    lsl(r0, r2, 18)
    orr(r1, r0)
    mov(r0, r2)
    bic(r0, r1)
    mov(r2, r12)                    # at = the band
    sub(r2, r2, r3)
    add(r3, r6, r2)
    ldr(r1, [r3, _OPEN])            # mask &= open; open ^= mask
    and_(r0, r1)
    beq(RESTORE)
    eor(r1, r0)
    str(r1, [r3, _OPEN])
    lsr(r2, r2, 2)                  # flag = the band's first
    mov(r4, 1)
    lsl(r4, r2)
    mov(r2, 9)
    label(CLEAR)
    ldr(r1, [r3, 0])
    tst(r1, r0)
    beq(CLEARED)
    bic(r1, r0)
    str(r1, [r3, 0])
    orr(r5, r4)
    label(CLEARED)
    add(r3, 4)
    lsl(r4, r4, 1)
    sub(r2, 1)
    bne(CLEAR)
    label(RESTORE)
    pop({r2, r3})
    str(r2, [r3, 0])
    cmp(r5, 0)
    label(AGAIN)
    bne(WORD)

    # A cell that is down to one digit clears it from its peers in the band.
    mov(r3, r6)
    mov(r4, 1)
    label(BAND)
    push({r3, r4})
    ldr(r0, [r3, _OPEN])
    cmp(r0, 0)
    beq(NEXT_BAND)
    mov(r12, r4)
    mov(r0, 0)                      # mask = the cells seen twice or more
    mov(r4, 0)                      # r4 = the cells seen an odd number of times
    mov(r2, 9)
    label(TALLY)
    ldr(r1, [r3, 0])
    eor(r4, r1)
    bic(r1, r4)
    orr(r0, r1)
    add(r3, 4)
    sub(r2, 1)
    bne(TALLY)
    ldr(r1, [r3, 0])                # mask = open & ~mask: singles, unless one was never seen
    eor(r0, r1)
    beq(NEXT_BAND)
    mov(r1, r0)
    bic(r1, r4)
    beq(SINGLES)
    pop({r3, r4})
    b(CONTRADICTION)
    label(SINGLES)
    sub(r3, _OPEN)
    mov(r4, r12)
    label(DIGIT)
    ldr(r2, [r3, 0])                # places &= mask
    and_(r2, r0)
    beq(NEXT_DIGIT)
    eor(r0, r2)
    neg(r1, r2)                     # The word keeps only the STRANGERS of the lowest of them.
    and_(r2, r1)
    ldr(r1, [r7, _HASH])
    mul(r2, r1)
    lsr(r2, r2, 27)
    mov(r1, _STRANGERS >> 4)
    lsl(r1, r1, 2)
    add(r2, r2, r1)
    lsl(r2, r2, 2)
    add(r2, r2, r7)
    ldr(r2, [r2, 0])
    ldr(r1, [r3, 0])
    and_(r1, r2)
    str(r1, [r3, 0])
    orr(r5, r4)
    label(NEXT_DIGIT)
    add(r3, 4)
    lsl(r4, r4, 1)
    cmp(r0, 0)
    bne(DIGIT)
    label(NEXT_BAND)
    pop({r3, r4})
    add(r3, _BAND)
    lsl(r4, r4, 10)
    lsr(r1, r4, 30)
    beq(BAND)
    cmp(r5, 0)
    bne(AGAIN)                      # WORD is too far for a conditional branch.

    label(SETTLED)
    mov(r0, 1)
    label(END)


search = use(settle)
