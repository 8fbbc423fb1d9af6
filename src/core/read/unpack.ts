import { gunzip } from '../base/inflate';
import { MAX_FILE_BYTES, tooLarge } from '../base/limits';
import { Refusal } from '../base/refusal';

/**
 * A gzip file ends with its unpacked size. That is checked against the limit first, and unpacking stops as soon as it
 * outgrows it, so a file that lies about its size takes no more memory than it declared.
 */
export function unpackFile(packed: Uint8Array): Uint8Array {
  const view = new DataView(packed.buffer, packed.byteOffset, packed.length);
  const declared = packed.length < 18 ? 0 : view.getUint32(packed.length - 4, true);
  if (declared > packed.length * 1100) throw damaged();
  if (declared > MAX_FILE_BYTES) throw tooLarge('The unpacked file');

  try {
    const unpacked = gunzip(packed, declared);
    if (unpacked?.length === declared) return unpacked;
  } catch {
    // Refused below, like any other file that does not unpack to its size.
  }
  throw damaged();
}

function damaged(): Refusal {
  return new Refusal(
    'The gzip file does not unpack to the size that it declares: it is cut off, damaged, joined from several, or ' +
      'past the limit of 500 MiB. Unpack it with `gunzip` and use the result.',
  );
}
