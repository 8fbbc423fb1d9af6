/** `plansift review` */
import { existsSync } from 'node:fs';
import { decodeText } from '../core/base/decode';
import { Refusal } from '../core/base/refusal';
import { parseGateIds, runGate } from '../core/review/gate';
import { applyMutes } from '../core/review/mute';
import { compareWithEarlier, withoutComparison } from '../core/review/since';
import type { SchemaFile } from '../core/model/input';
import type { MuteRule, Review } from '../core/model/review';
import { misuse, parseArguments } from './arguments';
import { loadFile, refusalOf } from './files';
import { formatterOf } from './formats';
import { loadReview, loadSchemaFiles } from './load';
import { complain, print } from './terminal';

const DEFAULT_RULES = '.plansift.json';

const OPTIONS = {
  format: { type: 'string' },
  all: { type: 'boolean' },
  rules: { type: 'string', multiple: true },
  since: { type: 'string' },
  schema: { type: 'string', multiple: true },
  'no-advice': { type: 'boolean' },
  'base-url': { type: 'string' },
  unchanged: { type: 'boolean' },
  'replace-accounts': { type: 'boolean' },
  'detailed-exitcode': { type: 'boolean' },
  'fail-on': { type: 'string', multiple: true },
  strict: { type: 'boolean' },
} as const;

export async function review(args: string[]): Promise<number> {
  const { values: flags, positionals: paths } = parseArguments(args, OPTIONS);
  if (paths.length === 0) throw misuse('`plansift review` needs a FILE, or - for standard input.');
  if (
    [...paths, ...(flags.rules ?? []), ...(flags.schema ?? []), flags.since].filter((path) => path === '-').length > 1
  ) {
    throw misuse('Standard input can be read only once.');
  }
  const format = formatterOf(flags.format ?? 'text', {
    all: flags.all ?? false,
    advice: !flags['no-advice'],
    baseUrl: flags['base-url'],
    unchangedAttributes: flags.unchanged ?? false,
    replaceAccounts: flags['replace-accounts'] ?? false,
  });
  const gate = {
    detailed: flags['detailed-exitcode'] ?? false,
    failOn: parseGateIds(flags['fail-on'] ?? []),
    strict: flags.strict,
  };
  if (gate.strict && gate.failOn.length === 0) throw misuse('--strict works only together with --fail-on.');
  const isGate = gate.detailed || gate.failOn.length > 0;
  const rules = await rulesFrom(flags.rules, isGate);
  const withRules = (review: Review): Review => (rules ? applyMutes(review, rules) : review);

  const schemaFiles = await loadSchemaFiles(flags.schema ?? []);
  const earlier = flags.since === undefined ? undefined : withRules(await earlierReview(flags.since, schemaFiles));
  const brief = (flags.format ?? 'text') === 'text' && !flags.all && !flags.unchanged && !earlier;
  const asksUncertainties = gate.strict || flags.format === 'json';
  const { review: loaded, unreadable, inputs } = await loadReview(paths, { brief, schemaFiles, asksUncertainties });
  // A Review file brings its own comparison, which a gate trusts no more than its mute rules.
  const current = withRules(isGate ? withoutComparison(loaded) : loaded);
  const result = earlier ? compareWithEarlier(current, earlier, inputs) : current;
  const outcome = isGate ? runGate(result, gate) : undefined;

  print(await format(result));
  if (unreadable.length > 0) throw refusalOf(unreadable);
  if (outcome?.code) complain(`Exit ${outcome.code}: ${outcome.reasons.join(', ')}.`);
  return outcome?.code ?? 0;
}

/** A gate takes only the rules that it is given, so that a pull request cannot mute itself. */
async function rulesFrom(named: string[] | undefined, isGate: boolean): Promise<MuteRule[] | undefined> {
  if (named === undefined && isGate) return [];
  if (named === undefined && !existsSync(DEFAULT_RULES)) return undefined;
  const { parseMuteFile } = await import('../core/review/mute-file');
  const read = async (path: string): Promise<MuteRule[]> => parseMuteFile(decodeText(await loadFile(path)), path);
  return (await Promise.all((named ?? [DEFAULT_RULES]).map(read))).flat();
}

async function earlierReview(path: string, schemaFiles: SchemaFile[]): Promise<Review> {
  try {
    const { review, unreadable } = await loadReview([path], { schemaFiles });
    if (unreadable.length > 0) throw refusalOf(unreadable);
    if (review.resources)
      throw new Refusal('One state alone has no changes. Give an earlier plan, or the output of --format json.');
    return review;
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(`--since: ${error.message}`) : error;
  }
}
