// Gives every 16-bit opcode, from random states, both to the fast lane and to rp2040js.
// Prints how many the lane took, and those on which the two differ.
import { createRequire } from 'node:module';
import * as memory from '../../../host/nanodoku_host/connect/emulator/memory.mjs';
import { registers, sprint } from '../../../host/nanodoku_host/connect/emulator/sprint.mjs';

const chip = new (createRequire(`${process.argv[2]}/`)('rp2040js').RP2040)();
const { core } = chip, RAM = 0x20000000, FLASH = 0x10000000, WORDS = 400;
memory.attach(chip);
core.registers = registers;

let seed = 1;
const random = () => ((seed ^= seed << 13), (seed ^= seed >>> 17), (seed ^= seed << 5), seed >>> 0);
const KINDS = [random, () => random() & 63, () => RAM + 4 * (random() & 63), () => FLASH + (random() & 255), () => 1 << 31, () => -1];
const noise = Int32Array.from({ length: WORDS }, random);
memory.flash.set(new Uint8Array(noise.buffer));

function outcome(opcode, start, step) {
  memory.words.set(noise);
  memory.flash.set([opcode, opcode >> 8, start[0], 0xf8 | start[1]], 6); // The next half may end a BL.
  memory.flushCache();
  registers.set(start);
  [core.N, core.Z, core.C, core.V] = [1, 2, 4, 8].map((flag) => Boolean(start[14] & flag));
  const cycles = step() + memory.stall[0], sum = memory.words.subarray(0, WORDS).reduce((a, b) => (31 * a + b) | 0);
  memory.stall[0] = 0;
  return `${[cycles, sum, core.N, core.Z, core.C, core.V, ...registers]}`;
}

const taken = new Set(), differing = new Set();
for (let trial = 0; trial < 2 << 16; trial++) {
  const opcode = trial & 0xffff, start = Uint32Array.from(registers, () => KINDS[random() % KINDS.length]());
  start.set([RAM + 512, random(), FLASH + 6], 13);
  let spent;
  const ours = outcome(opcode, start, () => (spent = sprint(core, 1)));
  if (!spent) continue;
  taken.add(opcode);
  if (ours !== outcome(opcode, start, () => core.executeInstruction())) differing.add(opcode.toString(16));
}
console.log(JSON.stringify([taken.size, [...differing]]));
