import type { InputFile } from '../model/input';

/** Node puts small files into one shared buffer, which must not be detached. */
const LARGE = 2 ** 20;

/**
 * Frees the bytes of files that have been read, and leaves them empty. Merely dropping them would keep them in memory
 * until the next full garbage collection. Sent through a closed port, they are gone at once.
 */
export function release(files: InputFile[]): void {
  const { port1: port } = new MessageChannel();
  port.close();
  for (const { bytes } of files) {
    const { buffer } = bytes;
    if (bytes.length >= LARGE && bytes.length === buffer.byteLength) port.postMessage(undefined, [buffer]);
  }
}
