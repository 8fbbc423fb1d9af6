/** The findings, and what is destroyed or replaced. */
import { groupBy } from '../../base/collections';
import type { Finding } from '../../model/finding';
import type { Change } from '../../model/review';
import { addressOfId } from '../link';
import { foldFindings } from '../summary';
import { merelyFollows } from '../consequences';
import { forcesReplacement } from '../unknowns';
import { counted, pathText } from '../wording';
import { code, codes, firstNamesOf, idsOf, verb } from './names';
import { upperFirst, type Item } from './topic';

/** Up to this many equal findings are each told in full. */
const FEW = 3;

export function findingItems(findings: Finding[]): Item[] {
  return foldFindings(findings).flatMap(({ title, severity, findings: same }) => {
    const look = {
      label: severity === 'critical' ? 'Critical' : severity === 'high' ? 'Danger' : 'Caution',
      tone: severity === 'medium' ? ('warning' as const) : ('danger' as const),
    };
    const adviceOf = (at: number): string | undefined => {
      const { text } = (same[at] as Finding).fix;
      // A last sentence that only introduces the fix's code stays with that code.
      const advice = text.replace(/(?<=\.) (?:This makes .*|In .*, write):$/, '').replace(/:$/, '.');
      return same[at + 1]?.fix.text === text ? undefined : advice;
    };
    if (same.length <= FEW)
      return same.map((finding, at) => ({
        ...look,
        clause: clauseOf(finding),
        more: adviceOf(at),
        ids: finding.changeIds,
      }));
    const sharesFix = same.every(({ fix }) => fix.text === same[0]?.fix.text);
    const ids = [...new Set(same.flatMap(({ changeIds }) => changeIds))];
    return {
      ...look,
      clause: `${title}: ${firstNamesOf(same)}`,
      more: sharesFix ? adviceOf(same.length - 1) : undefined,
      ids,
    };
  });
}

function clauseOf({ address, unit, message }: Finding): string {
  const place = [!message.includes(address) && code(address), unit !== undefined && `in ${code(unit)}`].filter(Boolean);
  return `${place.length > 0 ? `${upperFirst(place.join(' '))}: ` : ''}${message.replace(/\.$/, '')}`;
}

export function destroyedItems(changes: Change[]): Item[] {
  const groups = groupBy(changes, (change) => `${change.action} ${change.rename ? 'rename' : reasonOf(change)}`);
  return [...groups.values()]
    .sort((a, b) => Number(b[0].action === 'delete') - Number(a[0].action === 'delete'))
    .map((same) => {
      const [first] = same;
      const label = first.action === 'delete' ? 'Destroyed' : 'Replaced';
      const brief = `${firstNamesOf(same)} ${verb(same, 'is', 'are')} ${label.toLowerCase()}`;
      const ids = [...idsOf(same), ...same.flatMap(({ rename }) => rename?.changeId ?? [])];
      if (!first.rename) return { label, clause: firstNamesOf(same) + reasonOf(first), brief, ids };
      const name = same.length === 1 ? `as ${code(addressOfId(first.rename.changeId))}` : 'under other names';
      const blocks =
        same.length === 1 ? 'A `moved` block keeps it' : `${counted(same.length, '`moved` block')} keep them`;
      return { label, clause: `${brief} and created again ${name}`, more: `${blocks} instead.`, ids };
    });
}

function reasonOf(change: Change): string {
  const { action, tree } = change;
  const forcing = action === 'replace' && tree.kind === 'map' ? tree.children.filter(forcesReplacement) : [];
  if (forcing.length === 0) return '';
  const names = codes(forcing.map(({ key = '' }) => pathText([key])));
  return merelyFollows(change)
    ? `, only because ${names} ${verb(forcing, 'is', 'are')} unknown until the apply`
    : `, because ${names} ${verb(forcing, 'changes', 'change')}`;
}
