/** An item leaves, joins or moves in a list behind a `count`, so that later instances are rewritten. */
import { groupBy } from '../../../base/collections';
import { describeCall } from '../../../config/module';
import { planIndex } from '../../../config/plan-index';
import { leadingSegments } from '../../../model/address';
import { tells } from '../../../model/capabilities';
import type { Fix } from '../../../model/cause';
import type { Finding } from '../../../model/finding';
import type { Input } from '../../../model/input';
import { quoteKey } from '../../../read/address';
import { ifOwnCode } from '../../causes/own-code';
import { movedBlock } from '../../judge/renames';
import type { JudgedUnit } from '../../judge/unit';
import { keysFor } from './keys';
import { seriesIn, shiftsIn, type Series, type Shift } from './shifts';

export function indexShifts(unit: JudgedUnit): Finding[] {
  if (tells(unit.input).changes !== 'planned') return [];
  const shifted = seriesIn(unit.input)
    .map((series) => ({ series, shifts: shiftsIn(series) }))
    .filter(({ shifts }) => shifts.length > 0);
  // A counted module shifts all its resources at once.
  return [...groupBy(shifted, ({ series }) => series.counted).values()].flatMap((alike) => {
    const { series, shifts } = alike.reduce((best, each) => (each.shifts.length > best.shifts.length ? each : best));
    const first = Math.min(...shifts.flatMap(({ from, to }) => [from, to]));
    const sources = alike.flatMap((each) =>
      [...each.series.byIndex].flatMap(([at, source]) => (at >= first ? [source] : [])),
    );
    const changes = sources
      .flatMap((source) => unit.changes.get(source) ?? [])
      .filter(({ verdict }) => verdict === 'real');
    const rewritten = changes.filter(({ action }) => action === 'update' || action === 'replace');
    const replaced = rewritten.filter(({ action }) => action === 'replace').length;
    if (rewritten.length === 0) return [];
    const [{ from, to }] = shifts.toSorted((a, b) => a.to - b.to) as [Shift];
    const address = series.byIndex.get(first)?.address ?? series.counted;
    const who = rewritten.length === 1 ? `${address} is` : `${address} and ${rewritten.length - 1} more are`;
    const fate = replaced === rewritten.length ? 'replaced' : replaced > 0 ? 'updated or replaced' : 'updated';
    return {
      id: 'index-shift',
      address,
      unit: unit.input.unit,
      severity: replaced > 0 ? 'high' : 'medium',
      title: 'Instances of a count shift to other indexes',
      message: `${who} ${fate} because the list behind its count seems to have shifted: [${to}] gets the values that [${from}] has now.`,
      fix: fixFor(series, shifts, unit.input),
      changeIds: changes.map(({ id }) => id),
    };
  });
}

const KEEP_ORDER = 'keep the list in its old order and add only at its end';

function fixFor(series: Series, shifts: Shift[], input: Input): Fix {
  const segments = leadingSegments(series.counted);
  const calls = segments.slice(0, -2).flatMap(({ name }, at) => (at % 2 ? [name] : []));
  const module = calls.reduce((parent, name) => parent.child(name), planIndex(input).config);
  const downloaded = module.downloadedBy;
  if (downloaded) {
    return {
      text: `The count is in the code of ${describeCall(downloaded)}, which is downloaded. In that call, ${KEEP_ORDER}.`,
    };
  }
  return ifOwnCode(forEachFix(series, shifts, input), [module], KEEP_ORDER);
}

function forEachFix(series: Series, shifts: Shift[], input: Input): Fix {
  const advice = 'Use for_each in place of count, so that each instance goes by a key';
  // Blocks that left out an unchanged instance would have it destroyed.
  const keys = tells(input).values === 'all' ? keysFor(series, shifts, input) : undefined;
  if (!keys)
    return {
      text: `${advice}, with a moved block from each index to its key. Terraform refuses a move from one index to another.`,
    };
  const how = 'list' in keys.origin ? `for_each = toset(${keys.origin.list})` : `here, its ${keys.origin.attribute}`;
  const blocks = [...keys.byOldIndex]
    .sort(([a], [b]) => a - b)
    .map(([index, key]) => movedBlock(`${series.counted}[${index}]`, `${series.counted}[${quoteKey(key)}]`));
  return { text: `${advice} (${how}), and add a moved block for each to the root module:`, code: blocks.join('\n\n') };
}
