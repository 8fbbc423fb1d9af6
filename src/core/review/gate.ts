/** Turns a Review into an exit code. A gate never passes on what it could not see. */
import { answerableBy } from '../engine/findings';
import { FINDING_IDS, type FindingId } from '../model/finding';
import { domainOf, DOMAINS, type Domain, type PolicyChange } from '../model/access';
import { Refusal } from '../base/refusal';
import { counted } from '../base/words';
import type { Change, Review, SourceKind } from '../model/review';
import { isDestructive, isGrave, matters, mayWiden } from './predicates';

type WiderId = 'wider' | `wider:${Domain | 'all'}`;
export type GateId = FindingId | WiderId;

export interface Gate {
  detailed: boolean;
  failOn: GateId[];
  /** Exit 3 where an unknown or a guess could change the answer to `failOn`. */
  strict?: boolean;
}

export interface Outcome {
  code: 0 | 2 | 3;
  /** Why it is not 0. */
  reasons: string[];
}

const WIDER_IDS: WiderId[] = ['wider', ...DOMAINS.map((domain) => `wider:${domain}` as const), 'wider:all'];
const GATE_IDS: GateId[] = [...WIDER_IDS, ...FINDING_IDS];

const INPUT_NAMES: Record<SourceKind, string> = {
  plan: 'a JSON plan',
  text: 'plan text',
  stream: 'the `plan -json` stream',
  states: 'two states',
  state: 'one state',
};

/** From the values of `--fail-on`, each a list with commas. */
export function parseGateIds(lists: string[]): GateId[] {
  const ids = lists.flatMap((list) => list.split(',')).map((id) => id.trim());
  const unknown = ids.find((id) => !GATE_IDS.includes(id as GateId));
  if (unknown !== undefined)
    throw new Refusal(`--fail-on has the unknown id "${unknown}". The ids are ${GATE_IDS.join(', ')}.`);
  return [...new Set(ids as GateId[])];
}

/** Throws a Refusal where the review cannot answer. */
export function runGate(review: Review, { detailed, failOn, strict }: Gate): Outcome {
  refuseUnanswerable(review, failOn);
  const notices = new Set(review.notices.filter(isGrave).map(({ id }) => id));
  const failures = [...notices].map((id) => `the notice "${id}"`);
  const doubts: string[] = [];
  const tell = (reasons: string[], found: unknown[], one: string, many: string): void => {
    if (found.length > 0) reasons.push(counted(found.length, one, many));
  };

  if (detailed) {
    const fresh = review.changes.filter((change) => !change.unchanged || isDestructive(change));
    const likely = fresh.filter(({ verdict }) => verdict === 'likely-noise');
    tell(failures, fresh.filter(matters), 'change that matters', 'changes that matter');
    tell(doubts, likely, 'change that is likely noise', 'changes that are likely noise');
  }
  for (const id of failOn) {
    tell(
      failures,
      review.findings.filter((finding) => finding.id === id),
      `${id} finding`,
      `${id} findings`,
    );
  }
  if (failOn.some(isWider)) {
    const isAsked = (each: { domain?: Domain }): boolean => asksAbout(failOn, domainOf(each));
    const identities = review.identities.filter(isAsked);
    const answers = review.changes.map((change) => answersOf(change).filter(isAsked));
    const widened = identities.filter(({ access, drift }) => mayWiden(access) || mayWiden(drift?.access));
    const predictions = [...answers.flat(), ...identities].filter((each) => each.predicted);
    tell(
      failures,
      answers.filter((own) => own.some(({ access }) => mayWiden(access))),
      'change that may widen access',
      'changes that may widen access',
    );
    tell(failures, widened, 'identity that may gain access', 'identities that may gain access');
    tell(failures, unparsedIn(review), 'block that could not be parsed', 'blocks that could not be parsed');
    tell(doubts, predictions, 'answer that rests on a prediction', 'answers that rest on a prediction');
  }
  if (strict && failures.length === 0) doubts.push(...uncertainAnswers(review, failOn));
  if (failures.length > 0) return { code: 2, reasons: failures };
  return { code: doubts.length > 0 ? 3 : 0, reasons: doubts };
}

const MOST_NAMED = 5;

function uncertainAnswers({ uncertainties }: Review, failOn: GateId[]): string[] {
  if (!uncertainties)
    throw new Refusal(
      'This review does not say what is uncertain in it, so --strict cannot pass it. Give the plan itself.',
    );
  const isAsked = (id: GateId): boolean =>
    failOn.includes(id) || DOMAINS.some((domain) => id === `wider:${domain}` && asksAbout(failOn, domain));
  const asked = uncertainties.filter(({ id }) => isAsked(id));
  if (asked.length === 0) return [];
  const lines = asked
    .slice(0, MOST_NAMED)
    .map(({ id, address, unit, reason }) => `${id} of ${address}${unit === undefined ? '' : ` in ${unit}`}: ${reason}`);
  const more = asked.length > MOST_NAMED ? [`${asked.length - MOST_NAMED} more are in --format json.`] : [];
  const heading = `${counted(asked.length, 'answer')} that an unknown or a guess could change:`;
  return [[heading, ...lines, ...more].join('\n').replace(/\.$/, '')];
}

/** A change may have an answer without a policy. */
function answersOf({ access, policies }: Change): Partial<PolicyChange>[] {
  return access === undefined ? [] : (policies ?? [{ access }]);
}

function isWider(id: GateId): boolean {
  return id.startsWith('wider');
}

/** Plain `wider` is `wider:aws`. */
function asksAbout(failOn: GateId[], domain: Domain): boolean {
  return failOn.some((id) => id === 'wider:all' || (id === 'wider' ? 'wider:aws' : id) === `wider:${domain}`);
}

/** Such a block of plan text has its lines for a tree, and may hold a policy. */
function unparsedIn({ sources, changes }: Review): Change[] {
  const texts = new Set(sources.filter(({ kind }) => kind === 'text').map(({ unit }) => unit));
  return changes.filter(({ unit, section, tree }) => texts.has(unit) && section !== 'output' && tree.kind !== 'map');
}

function refuseUnanswerable({ sources, shared, notices, domains = ['aws'] }: Review, failOn: GateId[]): void {
  const uncompared = DOMAINS.find((domain) => asksAbout(failOn, domain) && !domains.includes(domain));
  if (uncompared)
    throw new Refusal(`This review is from a version that did not compare ${uncompared} access. Give the plan itself.`);
  const withholds = Object.entries(shared?.leftOut ?? {}).some(([verdict, count]) => verdict !== 'noise' && count > 0);
  if (withholds || notices.some(({ id }) => id === 'left-out')) {
    throw new Refusal(
      'The sender left changes out of this review, so no exit code can vouch for it. Give the plan itself.',
    );
  }
  for (const kind of new Set(sources.map((source) => source.kind))) {
    if (kind === 'state')
      throw new Refusal(
        'One state alone has no changes for --fail-on or --detailed-exitcode to judge. Give a plan, or two states.',
      );
    const answerable: GateId[] = kind === 'stream' ? answerableBy(kind) : [...WIDER_IDS, ...answerableBy(kind)];
    const open = failOn.filter((id) => !answerable.includes(id));
    if (open.length > 0) {
      throw new Refusal(
        `--fail-on ${open.join(',')} cannot be answered from ${INPUT_NAMES[kind]}. Give the saved plan (\`terraform plan -out=tfplan\`) or its JSON.`,
      );
    }
  }
}
