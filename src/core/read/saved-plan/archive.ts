/** The zip around a saved plan. */
import { crc32 } from '@exodus/bytes/crc.js';
import { unzipSync, type Unzipped } from 'fflate';
import { decodeText } from '../../base/decode';
import { MAX_FILE_BYTES, tooLarge } from '../../base/limits';
import { Refusal } from '../../base/refusal';
import { damaged } from './refusals';

const FILE_HEADER = 0x04034b50;
const DIRECTORY_ENTRY = 0x02014b50;
const DIRECTORY_ENTRY_LENGTH = 46;

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export function isZip(bytes: Uint8Array): boolean {
  return bytes.length >= 4 && viewOf(bytes).getUint32(0, true) === FILE_HEADER;
}

/** The members' names. No member unpacks to more than it declares, so a zip bomb ends here. */
export function listMembers(zip: Uint8Array): string[] {
  const names: string[] = [];
  let [packed, unpacked] = [0, 0];
  unzip(zip, ({ name, size, originalSize }) => {
    if ((unpacked += originalSize) > MAX_FILE_BYTES) throw tooLarge('The unpacked file');
    // Members that overlap would let a small file cost any time.
    if ((packed += size) > zip.length) throw damaged();
    names.push(name);
    return false;
  });
  return names;
}

/** All members by name. Equal ones share their bytes: the zip repeats a module's files for each call of it. */
export function unpackMembers(zip: Uint8Array): Map<string, Uint8Array> {
  const checksums = recordedChecksums(zip);
  const firstWithContent = new Map<string, string>();
  const originals = new Map<string, string>();
  const files = unzip(zip, ({ name, size, originalSize }) => {
    const content = name.startsWith('tfconfig/') ? `${checksums.get(name)} ${size} ${originalSize}` : name;
    const original = firstWithContent.get(content) ?? name;
    firstWithContent.set(content, original);
    originals.set(name, original);
    return original === name;
  });
  for (const [name, bytes] of Object.entries(files)) if (crc32(bytes) !== checksums.get(name)) throw damaged();
  return new Map([...originals].map(([name, original]) => [name, files[original] as Uint8Array]));
}

function unzip(
  zip: Uint8Array,
  filter: (member: { name: string; size: number; originalSize: number }) => boolean,
): Unzipped {
  try {
    return unzipSync(zip, { filter, filenameDecoder: decodeText });
  } catch (error) {
    throw error instanceof Refusal ? error : damaged();
  }
}

/** fflate neither checks these nor tells them, and one flipped bit can unpack to another valid plan. */
function recordedChecksums(zip: Uint8Array): Map<string, number> {
  const view = viewOf(zip);
  const checksums = new Map<string, number>();
  const last = zip.length - DIRECTORY_ENTRY_LENGTH;
  for (let at = 0; at >= 0 && at <= last; at = zip.indexOf(DIRECTORY_ENTRY & 0xff, at + 1)) {
    if (view.getUint32(at, true) !== DIRECTORY_ENTRY) continue;
    const start = at + DIRECTORY_ENTRY_LENGTH;
    const end = start + view.getUint16(at + 28, true);
    checksums.set(decodeText(zip.subarray(start, end)), view.getUint32(at + 16, true));
    at = end - 1;
  }
  return checksums;
}
