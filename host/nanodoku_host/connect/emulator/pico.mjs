// A Pico whose USB serial port is standard input and output.
//
// node pico.mjs HOME IMAGE FILES: HOME holds rp2040js and the boot ROM, IMAGE is a UF2 file, and
// FILES is the filesystem's image. With --keep after them, FILES is written back when input ends.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import * as flashChip from './flash.mjs';
import * as memory from './memory.mjs';
import { registers, sprint } from './sprint.mjs';

const [home, image, files, option] = process.argv.slice(2);
const { BasePeripheral, RP2040, USBCDC } = createRequire(`${home}/`)('rp2040js');

const [FLASH_START, FILES_AT, CYCLE_NS, SLICE_NS] = [0x10000000, 0xa0000, 8, 1e6];
const [WATCHDOG, OSCILLATOR, NOISE] = [0x40058, 0x40060, 0x1c];
console.warn = () => {}; // rp2040js warns of each look at the second core, which it lacks.

const uf2 = fs.readFileSync(image);
for (let at = 0; at < uf2.length; at += 512) {
  const address = uf2.readUInt32LE(at + 12), size = uf2.readUInt32LE(at + 16);
  memory.flash.set(uf2.subarray(at + 32, at + 32 + size), address - FLASH_START);
}
const disk = fs.readFileSync(files);
memory.flash.set(disk, FILES_AT);
if (option === '--keep') {
  process.on('exit', () => fs.writeFileSync(files, memory.flash.subarray(FILES_AT, FILES_AT + disk.length)));
}
memory.rom.set(fs.readFileSync(`${home}/boot.rom`));

let chip, usb, crashed, rebooting;
let inbox = Buffer.alloc(0), outbox = [];

/** A real chip locks up on a fault, until its watchdog resets it. */
function crash(reason) {
  if (!crashed) console.error(`The emulated Pico has crashed near 0x${chip.core.PC.toString(16)}: ${reason}`);
  crashed = true;
}

function peripheral(readUint32, writeUint32 = () => {}) {
  return Object.assign(new BasePeripheral(chip), { readUint32, writeUint32 });
}

/** A new chip. Memory outlasts a reset, and so do the watchdog's reason and scratch registers. */
function boot() {
  const { reason = 0, scratchData = new Uint32Array(8) } = chip?.peripherals[WATCHDOG] ?? {};
  chip?.pio.forEach((block) => block.stop());
  chip = new RP2040();
  crashed = rebooting = false;
  const warn = (_, message) => message.startsWith('Opcode') && crash(`no such instruction. ${message}`);
  chip.logger = { debug() {}, info() {}, warn, error: (_, message) => crash(message) };
  chip.onBreak = () => crash('a breakpoint or an undefined instruction');
  memory.attach(chip);
  flashChip.attach(chip, peripheral);
  const onWatchdogTrigger = () => {
    rebooting = true;
    chip.peripherals[WATCHDOG].alarm.enable = false; // Or it fires again at once, for ever.
  };
  Object.assign(chip.peripherals[WATCHDOG], { reason, scratchData, onWatchdogTrigger });
  // os.urandom reads the ring oscillator's noise.
  chip.peripherals[OSCILLATOR] = peripheral((at) => (at === NOISE ? +(Math.random() < 0.5) : -1));
  // rp2040js sends a whole DMA transfer before it reads any reply, and would lose all but eight.
  for (const spi of chip.spi) spi.rxFIFO = new spi.rxFIFO.constructor(1 << 18);
  usb = new USBCDC(chip.usbCtrl);
  usb.onSerialData = (data) => outbox.push(Buffer.from(data));
  chip.core.registers = registers.fill(0); // The second stage of boot returns to any LR but 0.
  chip.core.reset();
  chip.core.PC = FLASH_START;
}

const asleep = () => chip.core.waiting || crashed;
const toAlarm = () => (chip.clock.nextAlarm ? chip.clock.nanosToNextAlarm : Infinity);

/** Run for a slice of the chip's time, or until it sleeps for longer than that. */
function work() {
  const { clock, core } = chip, end = clock.nanos + SLICE_NS;
  while (clock.nanos < end && !rebooting) {
    const left = end - clock.nanos, nanos = Math.min(toAlarm(), left);
    if (asleep()) {
      if (nanos === left) return;
      clock.tick(nanos);
      continue;
    }
    const budget = Math.ceil(nanos / CYCLE_NS);
    const spent = core.interruptsUpdated ? 0 : sprint(core, budget);
    clock.tick(spent * CYCLE_NS);
    if (spent < budget || !spent) {
      const cycles = core.executeInstruction() + memory.stall[0];
      memory.stall[0] = 0;
      clock.tick(cycles * CYCLE_NS);
    }
  }
}

// The chip runs flat out at work, and in real time while it sleeps.
let wake = null;
for (const event of ['end', 'error']) process.stdin.on(event, () => process.exit());
process.stdout.on('error', () => process.exit());
process.stdin.on('data', (data) => {
  inbox = Buffer.concat([inbox, data]);
  wake?.();
});
boot();
for (;;) {
  if (rebooting) boot();
  const room = usb.initialized ? usb.txFIFO.size - usb.txFIFO.itemCount : 0;
  inbox.subarray(0, room).forEach((byte) => usb.txFIFO.push(byte));
  inbox = inbox.subarray(room);
  if (usb.pendingReadSize !== null && !usb.txFIFO.empty) {
    usb.completeRead(usb.pendingReadSize);
    usb.pendingReadSize = null;
  }
  work();
  if (outbox.length) process.stdout.write(Buffer.concat(outbox.splice(0)));
  const fed = inbox.length && usb.initialized && usb.txFIFO.empty;
  if (asleep() && !rebooting && !fed) {
    const nanos = Math.min(toAlarm(), 1e9), start = performance.now();
    let timer;
    await new Promise((resolve) => (timer = setTimeout((wake = resolve), nanos / 1e6)));
    clearTimeout(timer);
    chip.clock.tick(Math.min(nanos, Math.round(1e6 * (performance.now() - start))));
  } else {
    await new Promise(setImmediate);
  }
}
