/** The findings, and what is destroyed or replaced. */
import { groupBy } from '../../base/collections';
import type { Finding } from '../../model/finding';
import type { Change } from '../../model/review';
import { addressOfId } from '../link';
import { foldFindings } from '../summary';
import { forcesReplacement, merelyFollows } from '../unknowns';
import { counted, pathText } from '../wording';
import { code, codes, firstNamesOf, idsOf, verb } from './names';
import { upperFirst, type Item } from './topic';

export function findingItems(findings: Finding[]): Item[] {
  return foldFindings(findings).map(({ title, severity, findings: same }) => {
    const [{ address, unit, message, fix }] = same as [Finding];
    const brief = `${title} (${firstNamesOf(same)})`;
    const place = [!message.includes(address) && code(address), unit !== undefined && `in ${code(unit)}`].filter(
      Boolean,
    );
    const told = `${place.length > 0 ? `${upperFirst(place.join(' '))}: ` : ''}${message.replace(/\.$/, '')}`;
    const sharesFix = same.every((each) => each.fix.text === fix.text);
    return {
      label: severity === 'critical' ? 'Critical' : severity === 'high' ? 'Danger' : 'Caution',
      tone: severity === 'medium' ? 'warning' : 'danger',
      clause: same.length === 1 ? told : `${title}: ${firstNamesOf(same)}`,
      brief,
      // A last sentence that leads to the fix's code stays with that code.
      more: sharesFix ? fix.text.replace(/(?<=\.) [A-Z][^.]*:$/, '').replace(/:$/, '.') : undefined,
      ids: [...new Set(same.flatMap(({ changeIds }) => changeIds))],
    };
  });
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
