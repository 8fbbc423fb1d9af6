/** Every way in which files reach the page. Each ends in the same list of named blobs. */
import { isSkipped } from '../../core/view/folder';
import type { NamedBlob } from '../../worker/load';

export interface Drop {
  files: NamedBlob[];
  /** What to call the review. */
  name: string;
}

export function dropOf(files: NamedBlob[], folder?: string): Drop {
  const [first, second] = files.map(({ name }) => name);
  const rest = files.length > 2 ? ` and ${files.length - 1} more` : second ? ` and ${second}` : '';
  return { files, name: folder ?? `${first}${rest}` };
}

/** Nothing unless all are files on disk. */
export function stampOf({ files }: Drop): string | undefined {
  const stamps = files.flatMap(({ blob }) => (blob instanceof File ? [`${blob.size}@${blob.lastModified}`] : []));
  return stamps.length === files.length ? stamps.join() : undefined;
}

export function fromPicker(picked: File[]): Drop {
  return dropOf(picked.map((blob) => ({ name: blob.name, blob })));
}

/** The files of an input with `webkitdirectory`, whose paths start with the folder's own name. */
export function fromFolderPicker(picked: File[]): Drop {
  const files = picked.flatMap((blob) => {
    const steps = blob.webkitRelativePath.split('/').slice(1);
    return steps.some(isSkipped) ? [] : [{ name: steps.join('/'), blob }];
  });
  return dropOf(inOrder(files), picked[0]?.webkitRelativePath.split('/')[0]);
}

export function fromText(text: string): Drop {
  return dropOf([{ name: 'Pasted plan', blob: new Blob([text]) }]);
}

/** Call it during the event: afterwards the browser empties the transfer. */
export async function fromTransfer(transfer: DataTransfer): Promise<Drop> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return fromPicker([...transfer.files]);
  const only = entries.length === 1 ? entries[0] : undefined;
  const files = (await Promise.all(entries.map((entry) => filesIn(entry, only ? '' : entry.name)))).flat();
  return dropOf(inOrder(files), only?.name);
}

function inOrder(files: NamedBlob[]): NamedBlob[] {
  return files.toSorted((a, b) => a.name.localeCompare(b.name));
}

async function filesIn(entry: FileSystemEntry, path: string): Promise<NamedBlob[]> {
  if (entry.isFile) {
    const blob = await new Promise<File>((done, failed) => (entry as FileSystemFileEntry).file(done, failed));
    return [{ name: path, blob }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Promise<NamedBlob[]>[] = [];
  // The browser gives the entries in batches, and then an empty one.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((done, failed) => reader.readEntries(done, failed));
    if (batch.length === 0) return (await Promise.all(found)).flat();
    for (const child of batch) {
      if (!isSkipped(child.name)) found.push(filesIn(child, path ? `${path}/${child.name}` : child.name));
    }
  }
}

async function fetchBlob(path: string): Promise<Blob> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return response.blob();
}

export async function fromSample(file: string, title: string): Promise<Drop> {
  return { files: [{ name: file, blob: await fetchBlob(`samples/${file}`) }], name: `Sample: ${title}` };
}

/** The files that `plansift FILE…` serves. */
export async function fromCommand(token: string): Promise<Drop> {
  const folder = `input/${encodeURIComponent(token)}`;
  const names = JSON.parse(await (await fetchBlob(`${folder}/files.json`)).text()) as string[];
  const fetchFile = async (name: string, index: number): Promise<NamedBlob> => ({
    name,
    blob: await fetchBlob(`${folder}/${index}`),
  });
  return dropOf(await Promise.all(names.map(fetchFile)));
}
