// A fast lane for the Cortex-M0+ of rp2040js. It runs the common instructions on plain memory, to
// the same cycle, and stops before any other instruction, any peripheral and any fault.
import * as memory from './memory.mjs';

const { bytes, halves, words, stall, inRam, readable } = memory;
const [SP, LR, PC] = [13, 14, 15];
const r = new Int32Array(16);
export const registers = new Uint32Array(r.buffer);
// N is set if flags[N] is negative, V likewise, and Z if flags[Z] is 0. C is 0 or 1.
const flags = new Int32Array(4);
const N = 0, Z = 1, C = 2, V = 3;

function logic(result) {
  return (flags[N] = flags[Z] = result);
}

function add(x, y, carry) {
  const sum = (x + y + carry) | 0;
  flags[C] = ((x & y) | ((x | y) & ~sum)) >>> 31;
  flags[V] = (x ^ sum) & (y ^ sum);
  return (flags[N] = flags[Z] = sum);
}

/** Kinds 0 to 2 are left, logical right and arithmetic right. The count is below 32. */
function shift(kind, x, count) {
  if (count) flags[C] = (x >> (kind ? count - 1 : 32 - count)) & 1;
  return logic(kind === 0 ? x << count : kind === 1 ? (x >>> count) | 0 : x >> count);
}

function holds(condition) {
  switch (condition >> 1) {
    case 0: return flags[Z] === 0;
    case 1: return flags[C] === 1;
    case 2: return flags[N] < 0;
    case 3: return flags[V] < 0;
    case 4: return flags[C] === 1 && flags[Z] !== 0;
    case 5: return (flags[N] ^ flags[V]) >= 0;
    default: return (flags[N] ^ flags[V]) >= 0 && flags[Z] !== 0;
  }
}

/** The operations on two low registers. False for those that are left to rp2040js. */
function operate(operation, d, y) {
  const x = r[d];
  switch (operation) {
    case 0: r[d] = logic(x & y); break;
    case 1: r[d] = logic(x ^ y); break;
    case 2: case 3: case 4: if (y & 0xe0) return false; r[d] = shift(operation - 2, x, y & 31); break;
    case 5: r[d] = add(x, y, flags[C]); break;
    case 6: r[d] = add(x, ~y, flags[C]); break;
    case 8: logic(x & y); break;
    case 9: r[d] = add(0, ~y, 1); break;
    case 10: add(x, ~y, 1); break;
    case 12: r[d] = logic(x | y); break;
    case 13: r[d] = logic(Math.imul(x, y)); break;
    case 14: r[d] = logic(x & ~y); break;
    case 15: r[d] = logic(~y); break;
    default: return false;
  }
  return true;
}

// Loads and stores, numbered as in the forms that add two registers.
const STR = 0, STRH = 1, STRB = 2, LDRSB = 3, LDR = 4, LDRH = 5, LDRB = 6, LDRSH = 7;
const MISALIGNED = new Uint8Array([3, 1, 0, 0, 3, 1, 0, 1]);

function transfer(kind, t, address) {
  const at = address & MISALIGNED[kind] ? -1 : kind < LDRSB ? inRam(address) : readable(address);
  if (at < 0) return false;
  switch (kind) {
    case STR: words[at >> 2] = r[t]; break;
    case STRH: halves[at >> 1] = r[t]; break;
    case STRB: bytes[at] = r[t]; break;
    case LDRSB: r[t] = (bytes[at] << 24) >> 24; break;
    case LDR: r[t] = words[at >> 2]; break;
    case LDRH: r[t] = halves[at >> 1]; break;
    case LDRB: r[t] = bytes[at]; break;
    case LDRSH: r[t] = (halves[at >> 1] << 16) >> 16; break;
  }
  return true;
}

const COUNTS = Uint8Array.from({ length: 256 }, (_, list) => list.toString(2).replaceAll('0', '').length);

/** Load or store a list of low registers in RAM. Returns the next word's index, or -1. */
function transferList(isLoad, list, address) {
  if (address & 3 || inRam(address) < 0 || inRam(address + 32) < 0) return -1;
  let index = inRam(address) >> 2;
  for (; list; list &= list - 1, index++) {
    const t = 31 - Math.clz32(list & -list);
    if (isLoad) r[t] = words[index];
    else words[index] = r[t];
  }
  return index;
}

function run(budget, inHandler) {
  let pc = r[PC] & ~1, spent = 0;
  lane: while (spent < budget) {
    const at = readable(pc);
    if (at < 0) break;
    const op = halves[at >> 1], low = op & 7, middle = (op >> 3) & 7, upper = (op >> 8) & 7;
    const five = (op >> 6) & 31, eight = op & 255;
    let next = pc + 2, cycles = 1, kind = -1, t = low, address = 0;
    switch (op >> 11) {
      case 0: case 1: case 2: // LSLS, LSRS, ASRS
        if (op >> 11 && !five) break lane;
        r[low] = shift(op >> 11, r[middle], five);
        break;
      case 3: { // ADDS and SUBS of three operands
        const y = op & 0x400 ? five & 7 : r[five & 7], minus = (op >> 9) & 1;
        r[low] = add(r[middle], minus ? ~y : y, minus);
        break;
      }
      case 4: r[upper] = logic(eight); break; // MOVS
      case 5: add(r[upper], ~eight, 1); break; // CMP
      case 6: r[upper] = add(r[upper], eight, 0); break; // ADDS
      case 7: r[upper] = add(r[upper], ~eight, 1); break; // SUBS
      case 8: {
        const d = ((op >> 4) & 8) | low, m = (op >> 3) & 15;
        if (upper < 4) {
          if (!operate(five & 15, low, r[middle])) break lane;
        } else if (m === PC || inHandler || (upper === 7 && low)) break lane;
        else if (upper === 7 || (upper === 6 && d === PC)) { // BX, BLX, MOV PC
          if (upper === 7 && op & 0x80) r[LR] = next | 1;
          next = r[m] & ~1;
          cycles = 2;
        } else if (d === PC || d === SP) break lane;
        else if (upper === 5) add(r[d], ~r[m], 1); // CMP
        else r[d] = upper === 4 ? r[d] + r[m] : r[m]; // ADD, MOV
        break;
      }
      case 9: kind = LDR; t = upper; address = ((pc + 4) & ~3) + 4 * eight; break;
      case 10: case 11: kind = (op >> 9) & 7; address = (r[middle] + r[five & 7]) | 0; break;
      case 12: case 13: kind = op & 0x800 ? LDR : STR; address = (r[middle] + 4 * five) | 0; break;
      case 14: case 15: kind = op & 0x800 ? LDRB : STRB; address = (r[middle] + five) | 0; break;
      case 16: case 17: kind = op & 0x800 ? LDRH : STRH; address = (r[middle] + 2 * five) | 0; break;
      case 18: case 19: kind = op & 0x800 ? LDR : STR; t = upper; address = (r[SP] + 4 * eight) | 0; break;
      case 20: r[upper] = ((pc + 4) & ~3) + 4 * eight; break; // ADR
      case 21: r[upper] = r[SP] + 4 * eight; break; // ADD from SP
      case 22:
        if (upper === 0) r[SP] += op & 0x80 ? -4 * (op & 127) : 4 * eight;
        else if (upper === 2) { // SXTH, SXTB, UXTH, UXTB
          const spare = op & 0x40 ? 24 : 16, x = r[middle] << spare;
          r[low] = op & 0x80 ? x >>> spare : x >> spare;
        } else if (upper >> 1 === 2) { // PUSH
          const top = r[SP] - 4 * (COUNTS[eight] + (upper & 1)), index = transferList(false, eight, top);
          if (index < 0) break lane;
          if (upper & 1) words[index] = r[LR];
          r[SP] = top;
          cycles += COUNTS[eight];
        } else break lane;
        break;
      case 23: { // POP
        const index = upper >> 1 !== 2 || inHandler ? -1 : transferList(true, eight, r[SP]);
        if (index < 0) break lane;
        if (upper & 1) next = words[index] & ~1;
        r[SP] += 4 * (COUNTS[eight] + (upper & 1));
        cycles += COUNTS[eight] + 2 * (upper & 1);
        break;
      }
      case 24: case 25: // STMIA, LDMIA
        if (transferList((op & 0x800) !== 0, eight, r[upper]) < 0) break lane;
        if (!((eight >> upper) & 1)) r[upper] += 4 * COUNTS[eight];
        cycles += COUNTS[eight];
        break;
      case 26: case 27: { // B on a condition
        const condition = (op >> 8) & 15;
        if (condition >= 14) break lane;
        if (holds(condition) === !(condition & 1)) {
          next = pc + 4 + ((op << 24) >> 23);
          cycles = 2;
        }
        break;
      }
      case 28: next = pc + 4 + ((op << 21) >> 20); cycles = 2; break; // B
      case 30: { // BL, within 4 MB
        const second = halves[readable(next) >> 1];
        if (second >> 11 !== 31) break lane;
        r[LR] = (pc + 4) | 1;
        next = pc + 4 + ((op << 21) >> 9) + 2 * (second & 0x7ff);
        cycles = 3;
        break;
      }
      default: break lane;
    }
    if (kind >= 0) {
      if (!transfer(kind, t, address)) break;
      cycles = 2;
    }
    spent += cycles + stall[0];
    stall[0] = 0;
    pc = next;
  }
  r[PC] = pc;
  return spent;
}

/** Run a core, whose registers are ours, for about `budget` cycles. Returns those spent. */
export function sprint(core, budget) {
  flags[N] = core.N ? -1 : 0;
  flags[Z] = core.Z ? 0 : 1;
  flags[C] = core.C ? 1 : 0;
  flags[V] = core.V ? -1 : 0;
  const spent = run(budget, core.currentMode !== 0);
  core.N = flags[N] < 0;
  core.Z = flags[Z] === 0;
  core.C = flags[C] === 1;
  core.V = flags[V] < 0;
  return spent;
}
