import type { Input } from '../../model/input';
import type { Source } from '../../model/review';

/** Describes an input, with the counts of Terraform's own summary. */
export function sourceOf({ unit, kind, tool, version, listsAllDrift, serials, changes, saved }: Input): Source {
  const tally = { add: 0, change: 0, destroy: 0, import: 0, forget: 0, invoke: 0 };
  let managedDelta = 0;
  for (const { mode, actions, importing, deferred, deposed } of changes) {
    if (deferred !== undefined) continue;
    if (mode === 'action') tally.invoke++;
    if (mode !== 'managed') continue;
    const does = (action: string): number => Number(actions.includes(action));
    const imports = Number(importing !== undefined);
    tally.add += does('create');
    tally.change += does('update');
    tally.destroy += does('delete');
    tally.forget += does('forget');
    tally.import += imports;
    if (deposed === undefined) managedDelta += does('create') + imports - does('delete') - does('forget');
  }
  return {
    ...(unit !== undefined && { unit }),
    kind,
    ...(saved && { saved: true }),
    tool,
    ...(version !== undefined && { version }),
    tally,
    managedDelta,
    listsAllDrift,
    ...(serials && { serials }),
  };
}
