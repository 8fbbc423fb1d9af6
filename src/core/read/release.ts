import type { InputFile } from '../model/input';

/** Node puts small files into one shared buffer, which must not be detached. */
const LARGE = 2 ** 20;

/**
 * Frees the bytes of files that have been read, and leaves them empty. Merely dropping them would keep them in memory
 * until the next full garbage collection. Transferring them to a new buffer lets the next minor one free them.
 */
export function release(files: InputFile[]): void {
  for (const { bytes } of files) {
    const { buffer } = bytes;
    if (bytes.length >= LARGE && bytes.length === buffer.byteLength) structuredClone(buffer, { transfer: [buffer] });
  }
}
