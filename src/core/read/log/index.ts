/** Any text that is not one JSON document: a console's output, a CI log, a comment. It may hold plans in every form. */
import { Refusal } from '../../base/refusal';
import type { Content } from '../content';
import type { Input } from '../../model/input';
import { readJson } from '../json-formats';
import { incomplete } from '../notices';
import { isStreamMessage, StreamReader } from '../stream';
import { readText } from '../text';
import { channelsOf } from './channels';
import { BROKEN_MESSAGE, documentsIn } from './documents';

export function readLog(text: string): Content[] {
  const contents = [...channelsOf(text)].flatMap(([label, lines]) => readChannel(lines, label));
  const plans = contents.filter(({ kind }) => kind === 'plan');
  return plans.length ? plans : contents;
}

function readChannel(lines: string[], label: string): Content[] {
  const documents: Content[] = [];
  const stream = new StreamReader();
  let fault: Refusal | undefined;
  for (const json of documentsIn(lines)) {
    if (json instanceof Refusal) fault = json;
    else if (json === BROKEN_MESSAGE) stream.addGap();
    else if (isStreamMessage(json)) stream.add(json.whole());
    else {
      const content = readJson(json);
      if (content) documents.push(content);
    }
  }

  const texts = readText(lines, label !== '');
  if (fault && texts.every(({ changes }) => !changes.length)) throw fault;
  const plans = documents.flatMap((content) => (content.kind === 'plan' ? [content.input] : []));
  const inputs = [texts, stream.inputs()].reduce(withoutRepeats, plans);
  if (fault)
    inputs[0]?.notices.push(incomplete('The log also holds JSON that is cut off or corrupt, and was not read.'));
  return [
    ...inputs.map((input): Content => ({ kind: 'plan', input, label })),
    ...documents.filter(({ kind }) => kind === 'state'),
  ];
}

/** A pipeline often prints one plan in two forms. The richer one stays, and takes over what only the other says. */
function withoutRepeats(richer: Input[], poorer: Input[]): Input[] {
  if (!richer.length || !poorer.length) return [...richer, ...poorer];
  const bySignature = new Map(richer.map((input) => [signatureOf(input), input]));
  const distinct = poorer.filter((input) => {
    const signature = signatureOf(input);
    const twin = bySignature.get(signature);
    bySignature.delete(signature);
    const told = new Set(['no-values', ...(twin?.notices.map(({ id }) => id) ?? [])]);
    for (const notice of input.notices) if (!told.has(notice.id)) twin?.notices.push(notice);
    return !twin;
  });
  return [...richer, ...distinct];
}

function signatureOf({ changes, outputs }: Input): string {
  return [...changes, ...outputs]
    .filter(({ actions, previousAddress, importing }) => actions[0] !== 'no-op' || previousAddress || importing)
    .map(({ address, actions }) => `${address} ${actions.toSorted().join()}`)
    .sort()
    .join('\n');
}
