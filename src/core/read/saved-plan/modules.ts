/** The source files that a saved plan embeds. */
import { groupBy, remember } from '../../base/collections';
import { decodeText } from '../../base/decode';
import { listAt, stringAt, type Value } from '../../base/json/value';
import type { SavedModule } from '../../model/saved-plan';
import { damaged } from './refusals';

const MANIFEST = 'tfconfig/modules.json';
const SOURCE_FILE = /^tfconfig\/m-([^/]*)\/([^/]+)$/;

export function readModules(members: Map<string, Uint8Array>): Map<string, SavedModule> {
  const paths = groupBy(members.keys(), (path) => SOURCE_FILE.exec(path)?.[1]);
  const texts = new Map<Uint8Array, string>();
  const fileAt = (path: string): [string, string] => {
    const bytes = members.get(path) as Uint8Array;
    return [path.slice(path.lastIndexOf('/') + 1), remember(texts, bytes, () => decodeText(bytes))];
  };
  return new Map(
    listAt(manifestIn(members)).map((entry) => {
      const key = stringAt(entry, 'Key') ?? '';
      const module: SavedModule = {
        source: stringAt(entry, 'Source') ?? '',
        directory: stringAt(entry, 'Dir') ?? '.',
        files: () => new Map(paths.get(key)?.map(fileAt)),
      };
      return [key, module];
    }),
  );
}

function manifestIn(members: Map<string, Uint8Array>): Value {
  try {
    return JSON.parse(decodeText(members.get(MANIFEST) as Uint8Array)) as Value;
  } catch {
    throw damaged();
  }
}
