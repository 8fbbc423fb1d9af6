/** Any text that is not one JSON document: a console's output, a CI log, a comment. It may hold plans in every form. */
import type { JsonDocument } from '../../base/json/parse';
import { Refusal } from '../../base/refusal';
import type { Input } from '../../model/input';
import type { Content } from '../content';
import { Draft } from '../draft';
import { readJson } from '../json-formats';
import { incomplete, OTHER_ERROR, RUN_FAILED } from '../notices';
import { isStreamMessage, StreamReader } from '../stream';
import { readText } from '../text';
import { Statements } from '../text/statements';
import { channelsOf, type Channel } from './channels';
import { BROKEN_MESSAGE, documentsIn, strayJsonIn } from './documents';
import { withoutRepeats, type LoggedPlan } from './repeats';

interface ChannelContent {
  plans: LoggedPlan[];
  states: Content[];
  /** It shows a failure that is part of none of its plans. */
  failed: boolean;
  hasOtherErrors: boolean;
}

export function readLog(text: string): Content[] {
  const statements = new Statements();
  const channels = channelsOf(text).map((channel) => readChannel(channel, statements));
  const printed = channels.flatMap(({ plans }) => plans);
  const plans = withoutRepeats(printed, statements.plans > 1);
  const last = plans.at(-1)?.input;
  if (!last) return channels.flatMap(({ states }) => states);

  const tells = (...ids: string[]): boolean =>
    plans.some(({ input }) => input.notices.some(({ id }) => ids.includes(id)));
  if (channels.some(({ failed }) => failed) && !tells('errored', 'apply-failed')) last.notices.push(RUN_FAILED);
  if (!tells('errored', 'incomplete')) {
    const inputs = plans.map(({ input }) => input);
    const contradiction = statements.contradiction(inputs, printed.length);
    if (contradiction) last.notices.push(incomplete(contradiction));
  }
  if (channels.some(({ hasOtherErrors }) => hasOtherErrors) && !tells('errored')) last.notices.push(OTHER_ERROR);
  return plans.map(({ input, label }) => ({ kind: 'plan', input, label }));
}

function readChannel({ name: label, isStep, lines }: Channel, statements: Statements): ChannelContent {
  const { plans: fromJson, states, streams, fault } = readDocuments(lines);
  const { plans: texts, failed, hasOtherErrors } = readText(lines, statements);
  if (fault && texts.every(({ input }) => !input.changes.length)) throw fault;

  const scope = isStep ? '' : label;
  const plans: LoggedPlan[] = [
    ...fromJson.map((input) => ({ input, label, scope })),
    ...texts.map((text) => ({ ...text, label, scope })),
    ...streams.map((input) => ({ input, label, scope })),
  ];
  if (fault)
    plans[0]?.input.notices.push(incomplete('The log also holds JSON that is cut off or corrupt, and was not read.'));
  if (failed && label && !plans.length) plans.push({ input: failedUnit(), label, scope });
  return { plans, states, failed, hasOtherErrors };
}

function readDocuments(lines: string[]): { plans: Input[]; states: Content[]; streams: Input[]; fault?: Refusal } {
  const plans = new Map<JsonDocument, Input>();
  const states: Content[] = [];
  const stream = new StreamReader();
  let fault: Refusal | undefined;
  for (const json of documentsIn(lines)) {
    if (json instanceof Refusal) fault = json;
    else if (json === BROKEN_MESSAGE) stream.addGap();
    else if (isStreamMessage(json)) stream.add(json.whole());
    else {
      const content = readJson(json);
      if (content?.kind === 'plan') plans.set(json, content.input);
      if (content?.kind === 'state') states.push(content);
    }
  }
  fault ??= strayJsonIn(lines, [...plans.keys()]);
  return { plans: distinct(plans), states, streams: stream.inputs(), fault };
}

/** Two units that start from nothing may give the same JSON. Two that have objects differ in their ids. */
function distinct(plans: Map<JsonDocument, Input>): Input[] {
  const isEchoable = ({ state }: Input): boolean => plans.size > 1 && state.length > 0;
  return [
    ...new Map(Array.from(plans, ([json, input]) => [isEchoable(input) ? json.head(Infinity) : json, input])).values(),
  ];
}

function failedUnit(): Input {
  const draft = new Draft();
  draft.fail();
  return draft.toInput('text');
}
