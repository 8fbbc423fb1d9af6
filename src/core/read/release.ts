import type { InputFile } from '../model/input';

/** A smaller file may share its buffer with others. */
const LARGE = 2 ** 20;

/**
 * Frees the bytes of files that have been read, and leaves them empty. They are old by then, so the collector would
 * keep them through the whole analysis; handed to a young object that nobody holds, they go at its next small round.
 */
export function release(files: InputFile[]): void {
  for (const { bytes } of files) {
    const { buffer } = bytes;
    if (bytes.length >= LARGE && bytes.length === buffer.byteLength) structuredClone(buffer, { transfer: [buffer] });
  }
}
