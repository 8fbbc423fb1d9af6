import { Gunzip } from 'fflate';

/** Deflate expands about a thousandfold at most, so one step overshoots a limit by 4 MiB at most. */
const STEP = 4096;

/** One of fflate's streams, such as `Gunzip`, made with the callback that takes its output. */
type OpenStream = (onChunk: (chunk: Uint8Array) => void) => { push(chunk: Uint8Array, final: boolean): void };

export function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

/** Nothing where the bytes unpack to more than `limit`, which is found out early. Throws where they are damaged. */
export function unpack(packed: Uint8Array, limit: number, open: OpenStream): Uint8Array | undefined {
  const chunks: Uint8Array[] = [];
  let size = 0;
  const stream = open((chunk) => {
    size += chunk.length;
    chunks.push(chunk);
  });
  for (let at = 0; at < packed.length && size <= limit; at += STEP)
    stream.push(packed.subarray(at, at + STEP), at + STEP >= packed.length);
  if (size > limit) return undefined;
  const whole = new Uint8Array(size);
  chunks.reduce((at, chunk) => (whole.set(chunk, at), at + chunk.length), 0);
  return whole;
}

export function gunzip(packed: Uint8Array, limit: number): Uint8Array | undefined {
  return unpack(packed, limit, (onChunk) => new Gunzip(onChunk));
}
