/** Deflate expands about a thousandfold at most, so one step overshoots a limit by 4 MiB at most. */
const STEP = 4096;

/** Feeds one of fflate's streams in small steps, so that its callback can stop it at a limit by throwing. */
export function feed(stream: { push(chunk: Uint8Array, final: boolean): void }, packed: Uint8Array): void {
  for (let at = 0; at < packed.length; at += STEP)
    stream.push(packed.subarray(at, at + STEP), at + STEP >= packed.length);
}
