/** A resource that stores data is destroyed or replaced. */
import type { JudgedUnit } from '../analysis';
import { maskAt } from '../../base/json/mask';
import { isText } from '../../base/json/placeholder';
import { listAt, member, stringAt, type Path } from '../../base/json/value';
import type { InputChange } from '../../model/input';
import type { Change } from '../../model/review';
import { DATA_STORES, HOLDS_NO_ORIGINAL, REPLICA_MARKS, type DataStore } from './data-stores';
import type { Finding } from '../../model/finding';
import { inWords, withArticle } from './wording';

export function dataLoss(unit: JudgedUnit): Finding[] {
  const findings: Finding[] = [];
  const stillThere = unit.input.kind === 'states' ? objectsInLaterState(unit) : undefined;
  for (const [source, change] of unit.changes) {
    const store = source.actions.includes('delete') && source.mode === 'managed' && DATA_STORES.get(source.type);
    if (!store || dataSurvives(source) || stillThere?.has(objectKey(source, 'before'))) continue;
    findings.push({
      id: 'data-loss',
      address: source.address,
      unit: unit.input.unit,
      severity: store.severity,
      changeIds: [change.id],
      ...describe(source, change, store, unit.input.kind === 'states'),
    });
  }
  return findings;
}

function dataSurvives({ type, before }: InputChange): boolean {
  if (member(before, 'skip_destroy') === true || member(before, 'deletion_policy') === 'ABANDON') return true;
  if (REPLICA_MARKS.some(([name, value]) => value.test(stringAt(before, name) ?? ''))) return true;
  // A cache cluster in a replication group is one node of it.
  if (type === 'aws_elasticache_cluster' && stringAt(before, 'replication_group_id')) return true;
  return HOLDS_NO_ORIGINAL.some((name) => {
    const value = member(before, name);
    return (isText(value) && value !== '') || listAt(value).length > 0;
  });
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
  { noun }: DataStore,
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
    return {
      title: `${withArticle(noun)} is replaced`,
      message: `${subject} will be destroyed and created again without its data${whyReplaced(source, forcing)}.`,
      fix: {
        text: `${forcing.length ? `Undo the change to ${inWords(forcing)}` : 'Call off the replacement'}, or back the data up and plan its restore. This makes Terraform refuse such plans:`,
        code: 'lifecycle {\n  prevent_destroy = true\n}',
      },
    };
  }
  const snapshot = member(source.before, 'skip_final_snapshot') === true ? ', and no final snapshot is taken' : '';
  return {
    title: `${withArticle(noun)} is destroyed`,
    message: `${subject} will be destroyed with the data in it${snapshot}.`,
    fix: change.rename
      ? { text: 'If it was only renamed, say so, and nothing is destroyed:', code: change.rename.block }
      : {
          text: `Back the data up first. To keep the ${noun} and only stop managing it, use a removed block with destroy = false.`,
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
