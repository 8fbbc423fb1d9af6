/** The built site, which the command serves, and whose tables and report template it reads. */
import { readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Refusal } from '../core/base/refusal';
import { tablesFrom } from '../core/base/tables';

/** Found from the entry script, since this module may be bundled into a chunk at another depth. */
export function siteFolder(): string {
  return join(dirname(realpathSync(process.argv[1] as string)), '..', 'web');
}

export async function readSiteFile(path: string): Promise<Buffer> {
  try {
    return readFileSync(join(siteFolder(), path));
  } catch {
    throw new Refusal(`This installation lacks dist/web/${path}. Run \`npm run build\`, or install Plansift again.`);
  }
}

export const loadTable = tablesFrom(readSiteFile);
