/** The built site, which the command serves, and whose tables and report template it reads. */
import { readFile, realpath } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Refusal } from '../core/base/refusal';
import { tablesFrom } from '../core/base/tables';

/** Found from the entry script, since this module may be bundled into a chunk at another depth. */
export async function siteFolder(): Promise<string> {
  return join(dirname(await realpath(process.argv[1] as string)), '..', 'web');
}

export async function readSiteFile(path: string): Promise<Buffer> {
  try {
    return await readFile(join(await siteFolder(), path));
  } catch {
    throw new Refusal(`This installation lacks dist/web/${path}. Run \`npm run build\`, or install Plansift again.`);
  }
}

export const loadTable = tablesFrom(readSiteFile);
