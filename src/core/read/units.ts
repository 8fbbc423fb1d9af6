import type { Input } from '../model/input';

export interface NamedPlan {
  /** The name of the file that held it. */
  file: string;
  /** What that file calls it, such as a Terragrunt unit or an Atlantis project. */
  label?: string;
  input: Input;
}

/** Gives each plan a unit that no other has. It depends on the names alone, and holds when a file beside it fails. */
export function nameUnits(plans: NamedPlan[], otherFiles: string[]): Input[] {
  const files = shortNames([...new Set(plans.map(({ file }) => file))], otherFiles);
  const names = plans.map(({ file, label }) => [files.get(file), label].filter(Boolean).join(': '));
  const totals = new Map<string, number>();
  for (const name of names) totals.set(name, (totals.get(name) ?? 0) + 1);

  const taken = new Set(names);
  const positions = new Map<string, number>();
  const numbered = (name: string): string => {
    let position = positions.get(name) ?? 0;
    let unit: string;
    do unit = `${name || 'plan'} #${++position}`;
    while (taken.has(unit));
    positions.set(name, position);
    taken.add(unit);
    return unit;
  };
  return plans.map(({ input }, index) => {
    const name = names[index] as string;
    return Object.assign(input, { unit: name && totals.get(name) === 1 ? name : numbered(name) });
  });
}

/** Each path below the folder that all share. Where every file has a folder of its own, the folder names it. */
function shortNames(files: string[], otherFiles: string[]): Map<string, string> {
  if (files.length + otherFiles.length === 1) return new Map();
  const stepsOf = (file: string): string[] => file.split(/[\\/]/).filter((step) => step !== '.');
  const paths = files.map(stepsOf);
  const all = [...paths, ...otherFiles.map(stepsOf)];
  const [first = []] = paths;
  let shared = 0;
  while (all.every((path) => path.length > shared + 1 && path[shared] === first[shared])) shared++;
  const folders = paths.map((path) => path.slice(shared, -1).join('/'));
  const foldersDiffer = new Set(folders).size === folders.length;
  return new Map(
    paths.map((path, index) => [
      files[index] as string,
      (foldersDiffer && folders[index]) || path.slice(shared).join('/'),
    ]),
  );
}
