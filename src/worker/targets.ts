import { groupBy } from '../core/base/collections';
import type { Change } from '../core/model/review';

/** The `-target` flags for a POSIX shell. Each unit is a run of its own, so it gets a line of its own. */
export function targetFlags(changes: Change[]): string {
  const resources = changes.filter(({ section, action }) => section !== 'output' && action !== 'invoke');
  const lines = [...groupBy(resources, ({ unit }) => unit)].map(([unit, members]) => {
    // Terraform refuses to plan a move unless both of its addresses are targeted.
    const addresses = new Set(members.flatMap(({ address, previousAddress }) => [previousAddress ?? address, address]));
    const flags = [...addresses].map((address) => `-target=${shellWord(address)}`).join(' ');
    return unit === undefined ? flags : `${flags} # ${shellWord(unit)}`;
  });
  return lines.join('\n');
}

/** Control characters become escapes that Terraform reads in a key, since a terminal would act on them when pasted. */
function shellWord(text: string): string {
  const printable = text.replace(/\p{Cc}/gu, (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return `'${printable.replaceAll("'", `'\\''`)}'`;
}
