// The flash chip's commands, which rp2040js lacks: enough for MicroPython to write files.
import { flash, flushCache } from './memory.mjs';

const [SSI, QSPI_PINS, CACHE_CONTROL] = [0x18000, 0x40018, 0x14000];
const [ENABLE, RECEIVED, STATUS, DATA] = [0x08, 0x24, 0x28, 0x60]; // Registers of the SSI
const [SELECT_PIN, FORCED_LOW, FLUSH] = [0x0c, 2, 0x04];
const PROGRAM = 0x02;
const ERASED_BYTES = { 0x20: 1 << 12, 0xd8: 1 << 16 }; // By command

function execute([command, high, middle, low, ...data]) {
  const address = (high << 16) | (middle << 8) | low, size = ERASED_BYTES[command];
  if (size) flash.fill(0xff, address & -size, (address & -size) + size);
  if (command === PROGRAM) data.forEach((byte, index) => (flash[address + index] &= byte));
}

/** `peripheral(read, write)` makes a block of registers. */
export function attach(chip, peripheral) {
  let sent = [], unread = 0, select = 0;
  chip.peripherals[SSI] = peripheral(
    (register) => {
      if (register === DATA && unread) unread--; // Every reply is 0, which as a status is "ready".
      return { [RECEIVED]: unread, [STATUS]: unread ? 0b1110 : 0b0110 }[register] ?? 0;
    },
    (register, value) => {
      if (register === ENABLE) unread = 0;
      if (register === DATA) {
        sent.push(value & 0xff);
        unread++;
      }
    },
  );
  // The boot ROM frames each command by forcing the select pin low and then high.
  chip.peripherals[QSPI_PINS] = peripheral(
    (register) => (register === SELECT_PIN ? select : 0),
    (register, value) => {
      if (register !== SELECT_PIN) return;
      if (((select >> 8) & 3) === FORCED_LOW) execute(sent);
      [sent, select] = [[], value];
    },
  );
  chip.peripherals[CACHE_CONTROL] = peripheral(() => -1, (register) => register === FLUSH && flushCache());
}
