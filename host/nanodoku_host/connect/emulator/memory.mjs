// RAM, ROM and flash in one buffer, and the cache through which an RP2040 reads its flash.

const [RAM_SIZE, ROM_AT, ROM_SIZE, FLASH_AT, FLASH_SIZE] = [0x42000, 0x80000, 0x4000, 1 << 20, 1 << 24];
const buffer = new ArrayBuffer(FLASH_AT + FLASH_SIZE);
export const bytes = new Uint8Array(buffer);
export const halves = new Uint16Array(buffer);
export const words = new Int32Array(buffer);
export const rom = new Uint8Array(buffer, ROM_AT, ROM_SIZE);
export const flash = new Uint8Array(buffer, FLASH_AT, FLASH_SIZE).fill(0xff);

// 16 KB, in two ways of 1,024 lines of 8 bytes. A miss reads one line in continuous quad mode:
// 6 address, 2 mode, 4 dummy and 16 data clocks, at half the core's rate.
const MISS_CYCLES = 56;
const recent = new Int32Array(1024);
const older = new Int32Array(1024);
export const stall = new Int32Array(1); // Cycles of misses that the clock has yet to count

export function flushCache() {
  recent.fill(0);
  older.fill(0);
}

function touch(address) {
  const line = address >> 3, set = line & 1023;
  if (recent[set] !== line) {
    if (older[set] !== line) stall[0] += MISS_CYCLES;
    older[set] = recent[set];
    recent[set] = line;
  }
}

/** Where an address of RAM lies in the buffer, or -1 for any other address. */
export function inRam(address) {
  return address >= 0x20000000 && address < 0x20042000 ? address - 0x20000000 : -1;
}

/** The same for a read, which may also be of ROM or, at the cache's price, of flash. */
export function readable(address) {
  if (address >> 24 === 0x10) {
    touch(address);
    return address - 0x10000000 + FLASH_AT;
  }
  return address >> 14 ? inRam(address) : address + ROM_AT;
}

/** Make an rp2040js chip use this memory and this cache. */
export function attach(chip) {
  chip.bootrom = new Uint32Array(buffer, ROM_AT, ROM_SIZE / 4);
  chip.sram = new Uint8Array(buffer, 0, RAM_SIZE);
  chip.sramView = new DataView(buffer, 0, RAM_SIZE);
  chip.flash = flash;
  chip.flashView = new DataView(buffer, FLASH_AT, FLASH_SIZE);
  for (const name of ['readUint8', 'readUint16', 'readUint32']) {
    const read = chip[name].bind(chip);
    chip[name] = (address) => {
      if (address >>> 24 === 0x10) touch(address);
      return read(address);
    };
  }
  flushCache();
}
