/** A resource that stores data is destroyed or replaced. */
import { maskAt } from '../../../base/json/mask';
import { isText } from '../../../base/json/placeholder';
import { member, type Path } from '../../../base/json/value';
import type { ByResourceType } from '../../../model/by-resource-type';
import { tells } from '../../../model/capabilities';
import { needlesslyForcedBy } from '../../../model/computed';
import type { Finding } from '../../../model/finding';
import type { InputChange } from '../../../model/input';
import type { Change } from '../../../model/review';
import { asCode } from '../../judge/computed';
import type { JudgedUnit } from '../../judge/unit';
import { inWords, withArticle } from '../wording';
import { guessStore, isOnlyAbandoned } from './guess';
import { STORE_SEVERITIES, type DataStores, type StoreKind } from './stores';

export function destroyedStores(unit: JudgedUnit, providers: ByResourceType<DataStores>): Finding[] {
  const findings: Finding[] = [];
  const stillThere = tells(unit.input).changes === 'observed' ? objectsInLaterState(unit) : undefined;
  for (const [source, change] of unit.changes) {
    if (!source.actions.includes('delete') || source.mode !== 'managed') continue;
    const { type, before } = source;
    const stores = providers.of(type);
    const listed = stores?.kindOf(type);
    const kind = listed ?? (stores?.holdsNoData?.test(type) ? undefined : guessStore(type, before));
    if (!kind || isOnlyAbandoned(before) || stores?.dataSurvives?.(type, before)) continue;
    if (stillThere?.has(objectKey(source, 'before'))) continue;
    const { title, message, fix } = describe(source, change, kind, stillThere !== undefined);
    findings.push({
      id: 'data-loss',
      address: source.address,
      unit: unit.input.unit,
      severity: listed || STORE_SEVERITIES[kind] !== 'critical' ? STORE_SEVERITIES[kind] : 'high',
      changeIds: [change.id],
      title: listed ? title : `What seems to be ${title[0]?.toLowerCase()}${title.slice(1)}`,
      message: listed ? message : `${message} Plansift does not know this type, and goes by its name and settings.`,
      fix,
    });
  }
  return findings;
}

/** States record no moves: an object that only changed its address looks deleted. */
function objectsInLaterState({ changes }: JudgedUnit): Set<string> {
  const created = [...changes.keys()].filter((change) => change.before === null && isText(member(change.after, 'id')));
  return new Set(created.map((change) => objectKey(change, 'after')));
}

function objectKey(change: InputChange, side: 'before' | 'after'): string {
  return `${change.type} ${String(member(change[side], 'id'))}`;
}

function describe(
  source: InputChange,
  change: Change,
  noun: StoreKind,
  past: boolean,
): Pick<Finding, 'title' | 'message' | 'fix'> {
  const subject = source.deposed === undefined ? source.address : `A deposed object of ${source.address}`;
  const replaced = source.actions.includes('create');
  const restore = { text: `If that was not meant, restore the ${noun} from a backup.` };
  if (change.section === 'drift') {
    const message = `${subject} no longer exists. Creating it again does not bring its data back.`;
    return { title: `${withArticle(noun)} was deleted outside Terraform`, message, fix: restore };
  }
  if (past) {
    const fate = replaced ? 'was replaced by a new object' : 'was destroyed, or removed from the state';
    const title = `${withArticle(noun)} ${replaced ? 'was replaced' : 'is gone'}`;
    return { title, message: `${subject} ${fate}.`, fix: restore };
  }
  if (replaced) {
    const forcing = forcingAttributes(source);
    const needless = needlesslyForcedBy(source, change);
    const why = needless
      ? `, only because ${inWords(needless.map(asCode))} cannot be known while planning`
      : whyReplaced(source, forcing);
    const undo = forcing.length ? `Undo the change to ${inWords(forcing)}` : 'Call off the replacement';
    const remedy = needless
      ? 'First apply the change that it waits for with -target, and plan again'
      : `${undo}, or back the data up and plan its restore`;
    return {
      title: `${withArticle(noun)} is replaced`,
      message: `${subject} will be destroyed and created again without its data${why}.`,
      fix: {
        text: `${remedy}. This makes Terraform refuse such plans:`,
        code: 'lifecycle {\n  prevent_destroy = true\n}',
      },
    };
  }
  const snapshot = member(source.before, 'skip_final_snapshot') === true ? ', and no final snapshot is taken' : '';
  return {
    title: `${withArticle(noun)} is destroyed`,
    message: `${subject} will be destroyed with the data in it${snapshot}.`,
    fix: change.rename
      ? {
          text: `It looks like a rename. If it is, a moved block keeps the ${noun} and its data:`,
          code: change.rename.block,
        }
      : {
          text: `Back the data up first. To keep the ${noun} and only stop managing it, use a removed block with \`destroy = false\`.`,
        },
  };
}

function forcingAttributes(source: InputChange): string[] {
  const names = (source.replacePaths ?? []).map((path) =>
    publicPart(source, path)
      .filter((step) => typeof step === 'string')
      .join('.'),
  );
  return [...new Set(names)].filter(Boolean);
}

/** The keys of a sensitive map are secret too. */
function publicPart({ beforeSensitive, afterSensitive }: InputChange, path: Path): Path {
  const end = path.findIndex((_, index) =>
    [beforeSensitive, afterSensitive].some((mask) => maskAt(mask, path.slice(0, index + 1)) === true),
  );
  return end < 0 ? path : path.slice(0, end + 1);
}

const REASONS = new Map([
  ['replace_because_tainted', ', because it is tainted'],
  ['replace_by_request', ', because -replace asks for it'],
  ['replace_by_triggers', ', because of its replace_triggered_by'],
]);

function whyReplaced({ reason }: InputChange, forcing: string[]): string {
  if (forcing.length) return `: the change to ${inWords(forcing)} forces the replacement`;
  return REASONS.get(reason ?? '') ?? '';
}
