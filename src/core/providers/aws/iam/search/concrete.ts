/** Turns a symbolic request into concrete requests. Each is a guess, until the evaluator confirms it. */
import type { Request } from '../evaluate';
import { foldCase, SUBSTITUTION, variablesIn } from '../pattern';
import type { Statement } from '../statement';
import type { Witness } from '../../../../model/access';
import type { RequestSet } from './split';
import { fillOf, FRESH_CHAR, FRESH_RUN } from './glob';
import type { SymbolicRequest } from './request';

interface Filler {
  run: string;
  char: string;
  /** What a wildcard becomes where it is a whole field of an ARN. */
  fields: (string | undefined)[];
  /** For a resource that no policy names. By default, one of the action's own service. */
  anyResource?: string;
}

/** The most readable first. A later one helps where a policy happens to name an earlier one. */
const FILLERS: Filler[] = [
  { run: 'example', char: 'x', fields: [undefined, 'aws', undefined, 'eu-north-1', '999988887777'] },
  { run: 'zq', char: 'z', fields: [undefined, undefined, undefined, 'sa-east-1', '555500005555'], anyResource: '*' },
  { run: '~', char: '~', fields: [], anyResource: 'arn:~:~:::~' },
];

/** What the variables hold: only those that the request uses, their defaults, all of them, or all the same value. */
const VARIABLE_MODES = ['used', 'defaults', 'all', 'alike'] as const;
type VariableMode = (typeof VARIABLE_MODES)[number];

const PLACE = new RegExp(`${SUBSTITUTION.source}|\\$\\{,?\\}`, 'g');

export function* requestsFor(symbolic: SymbolicRequest, requestSet: RequestSet): Generator<Required<Request>> {
  const statements = [requestSet.statement, ...requestSet.exclusions];
  const names = spellings(statements);
  const ignoresCase = statements.some(({ tests }) =>
    tests.some(({ operator }) => operator?.relation === 'ignore-case'),
  );
  for (const filler of FILLERS) {
    for (const mode of names.variables.length > 0 ? VARIABLE_MODES : VARIABLE_MODES.slice(0, 1)) {
      const request = concrete(symbolic, requestSet.statement, names, filler, mode);
      if (ignoresCase) yield { ...request, context: respelled(request.context, statements) };
      yield request;
    }
  }
}

interface Spellings {
  /** Context keys as the policies spell them, by their names in lower case. */
  keys: Map<string, string>;
  variables: string[];
}

function spellings(statements: Statement[]): Spellings {
  const keys = new Map<string, string>();
  const variables = new Set<string>();
  for (const statement of statements.toReversed()) {
    for (const { name, contextKey = name } of statement.tests) keys.set(name, contextKey);
    if (!statement.variables || !statement.key.includes('${')) continue;
    for (const { text } of statement.tests.flatMap(({ values }) => values).concat(statement.resource?.entries ?? [])) {
      for (const { name } of variablesIn(text)) {
        keys.set(foldCase(name), name);
        variables.add(foldCase(name));
      }
    }
  }
  return { keys, variables: [...variables] };
}

function concrete(
  symbolic: SymbolicRequest,
  target: Statement,
  names: Spellings,
  filler: Filler,
  mode: VariableMode,
): Required<Request> {
  const context = new Map<string, string[]>();
  const invented = (name: string): string => `${filler.run}${names.variables.indexOf(name) + 1}`;
  const valuesOf = (name: string): string[] => {
    if (!context.has(name)) {
      // Stands in while the key's own words are written, in case they refer back to it.
      context.set(name, [invented(name)]);
      const words = symbolic.context.get(name) ?? [];
      if (words.length > 0) context.set(name, words.map(write));
    }
    return context.get(name) ?? [];
  };
  const write = (word: string): string => {
    if (!word.includes('${')) return word;
    return withArnFields(word, filler).replace(PLACE, (place, escaped?: string, name?: string, fallback?: string) => {
      if (name === undefined) return escaped ?? (place === FRESH_CHAR ? filler.char : filler.run);
      return (mode === 'defaults' ? fallback : undefined) ?? valuesOf(name)[0] ?? '';
    });
  };

  const spelled = target.action?.entries.find(({ key }) => key === symbolic.action)?.text;
  const action = spelled ?? write(symbolic.action === FRESH_RUN ? `${FRESH_RUN}:${FRESH_RUN}` : symbolic.action);
  const anyResource = filler.anyResource ?? `arn:aws:${action.split(':', 1).join()}:::${filler.run}`;
  const resource = symbolic.resource === FRESH_RUN ? anyResource : write(symbolic.resource);
  for (const [name, words] of symbolic.context) if (words.length > 0) valuesOf(name);
  const [firstValues] = context.values();
  for (const name of mode === 'all' || mode === 'alike' ? names.variables : []) {
    if (!context.has(name)) context.set(name, (mode === 'alike' && firstValues) || [invented(name)]);
  }
  for (const name of symbolic.context.keys()) if (!context.has(name)) context.set(name, []);
  return {
    action,
    resource,
    principal: withArnFields(symbolic.principal, filler).replaceAll(FRESH_RUN, filler.run),
    context: [...context].map(([name, values]) => ({ key: names.keys.get(name) ?? name, values })),
  };
}

/** An ARN that a pattern without variables matches. */
export function exampleOf(pattern: string): string {
  const filler = FILLERS[0] as Filler;
  return withArnFields(fillOf(pattern.replace(/\*+/g, '*')), filler).replaceAll(FRESH_RUN, filler.run);
}

function withArnFields(word: string, { fields }: Filler): string {
  if (!/^(AWS )?arn:/.test(word)) return word;
  const parts = word.split(':');
  for (let at = 0; at < fields.length; at++) if (parts[at] === FRESH_RUN) parts[at] = fields[at] ?? FRESH_RUN;
  return parts.join(':');
}

/** The search folds the values of a test that ignores case. This gives them their author's spelling back. */
export function respelled(context: Witness['context'], statements: Statement[]): Witness['context'] {
  const tests = statements.flatMap(({ tests }) => tests).filter(({ operator }) => operator?.relation === 'ignore-case');
  const texts = new Map(tests.flatMap(({ values }) => values.map(({ text }) => [foldCase(text), text])));
  return context.map(({ key, values }) => ({
    key,
    values: values.map((value) => texts.get(foldCase(value)) ?? value),
  }));
}
