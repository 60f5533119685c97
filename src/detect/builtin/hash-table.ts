/** Folds a value into a running 32-bit hash. */
export function mix(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x9e3779b1);
  return product ^ (product >>> 15);
}

export function doubled(array: Int32Array): Int32Array {
  const larger = new Int32Array(2 * array.length);
  larger.set(array);
  return larger;
}

/** Numbers hashes 1, 2, 3… in order of arrival. Several times as fast as a `Map`. */
export class HashTable {
  size = 0;
  /** Pairs of a hash and its number; a free slot has the number 0. */
  private slots = new Int32Array(1 << 13);

  /** The hash's number, or 0 if it was never added. */
  find(hash: number): number {
    return this.slots[this.slotOf(hash) + 1]!;
  }

  add(hash: number): number {
    const slot = this.slotOf(hash);
    const known = this.slots[slot + 1]!;
    if (known !== 0) return known;
    this.slots[slot] = hash;
    this.slots[slot + 1] = ++this.size;
    if (4 * this.size > this.slots.length) this.grow();
    return this.size;
  }

  private slotOf(hash: number): number {
    const { slots } = this;
    const mask = slots.length - 2;
    let slot = hash & mask;
    while (slots[slot + 1] !== 0 && slots[slot] !== hash) slot = (slot + 2) & mask;
    return slot;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(4 * old.length);
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      const to = this.slotOf(old[from]!);
      this.slots[to] = old[from]!;
      this.slots[to + 1] = old[from + 1]!;
    }
  }
}
