/** Gets the bytes behind the command's FILE arguments. */
import { createReadStream, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Analysis } from '../core/engine/analysis';
import { refuseIfTooLarge } from '../core/base/limits';
import type { InputFile } from '../core/model/input';
import { Refusal } from '../core/base/refusal';
import { isSkipped } from '../core/view/folder';

const CAUSES = new Map([
  ['ENOENT', 'There is no such file. Check the path.'],
  ['ENOTDIR', 'There is no such file. Check the path.'],
  ['EACCES', 'The file may not be read. Check its permissions.'],
  ['EISDIR', 'This is a folder. Give a file.'],
]);

export async function loadFiles(paths: string[]): Promise<{ files: InputFile[]; unreadable: Analysis['unreadable'] }> {
  const files: InputFile[] = [];
  const unreadable: Analysis['unreadable'] = [];
  const attempt = async (name: string, load: () => Promise<void>): Promise<void> => {
    try {
      await load();
    } catch (error) {
      unreadable.push({ name, message: causeOf(error) });
    }
  };
  for (const path of paths) {
    await attempt(path, async () => {
      const names = path !== '-' && statSync(path).isDirectory() ? filesBelow(path) : [path];
      if (names.length === 0)
        throw new Refusal('The folder has no plans. Give a folder of plans, or the plans themselves.');
      for (const name of names) {
        await attempt(
          name,
          async () => void files.push({ name: name === '-' ? 'standard input' : name, bytes: await bytesOf(name) }),
        );
      }
    });
  }
  return { files, unreadable };
}

export async function loadFile(path: string): Promise<Uint8Array> {
  try {
    return await bytesOf(path);
  } catch (error) {
    throw refusalOf([{ name: path, message: causeOf(error) }]);
  }
}

export function refusalOf(unreadable: Analysis['unreadable']): Refusal {
  return new Refusal(unreadable.map(({ name, message }) => `${name}: ${message}`).join('\n'));
}

function causeOf(error: unknown): string {
  if (error instanceof Refusal) return error.message;
  const { code } = error as NodeJS.ErrnoException;
  if (!code) throw error;
  return CAUSES.get(code) ?? `The file cannot be read (${code}).`;
}

/** A link to a folder is not followed, and so is named as unreadable. */
function filesBelow(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !isSkipped(name))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => (entry.isDirectory() ? filesBelow(join(folder, entry.name)) : [join(folder, entry.name)]));
}

async function bytesOf(path: string): Promise<Uint8Array> {
  if (path === '-') return drain(process.stdin);
  const stats = statSync(path);
  refuseIfTooLarge('The file', stats.size);
  return stats.isFile() ? readFileSync(path) : drain(createReadStream(path));
}

/** A pipe does not tell its size beforehand. */
async function drain(stream: AsyncIterable<Buffer>): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    refuseIfTooLarge('The input', (size += chunk.length));
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
