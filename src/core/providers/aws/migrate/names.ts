/** Hands out names that are not in use. */
export class Names {
  /** For each name in use, the last serial that was added to it. */
  readonly #serials = new Map<string, number>();

  reserve(prefix: string, name: string): void {
    this.#serials.set(prefix + name, 1);
  }

  unique(prefix: string, wanted: string): string {
    let serial = this.#serials.get(prefix + wanted) ?? 1;
    let name = wanted;
    while (this.#serials.has(prefix + name)) name = `${wanted}_${++serial}`;
    this.reserve(prefix, name);
    this.#serials.set(prefix + wanted, serial);
    return name;
  }
}
