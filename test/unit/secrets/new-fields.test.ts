import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { expect, it } from 'vitest';
import { fields, scrubbed } from '../../../src/core/engine/secrets/redact/fields';
import { triggerFor, triggersIn } from '../../../src/core/engine/secrets/find/prefilter';

const core = fileURLToPath(new URL('../../../src/core/', import.meta.url));

/** The type errors in redaction once each interface has gained a field named after it. */
function errorsAfterAddingTo(interfaces) {
  const options = { strict: true, target: ts.ScriptTarget.ESNext, module: ts.ModuleKind.Preserve, types: [] };
  const host = ts.createCompilerHost(options);
  const opening = new RegExp(`interface (${interfaces.join('|')})\\b[^{]*\\{`, 'g');
  host.readFile = (path) => {
    const text = ts.sys.readFile(path);
    return path.includes('/core/model/') ? text?.replace(opening, '$& newIn$1?: string;') : text;
  };
  const files = ['rules', 'tree'].map((name) => `${core}engine/secrets/redact/${name}.ts`);
  const program = ts.createProgram(files, options, host);
  return files
    .flatMap((file) => program.getSemanticDiagnostics(program.getSourceFile(file)))
    .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n'))
    .join('\n');
}

it('a field of the Review that redaction does not know is a type error', { timeout: 120_000 }, () => {
  const interfaces = 'Review Change Notice Finding Identity PolicyChange Permission Witness Cause Fix ValueNode'.split(
    ' ',
  );
  const errors = errorsAfterAddingTo(interfaces);
  for (const name of interfaces) expect(errors).toContain(`newIn${name}`);
});

it('a field that no type declares is dropped', () => {
  const redact = fields({ message: scrubbed });
  expect(redact({ message: 'a', extra: 'b' }, { scrub: (text) => text })).toEqual({ message: 'a' });
});

it('the prefilter refuses a trigger that it has no bit for', () => {
  const triggers = [];
  expect(() => {
    for (let count = 0; count < 40; count++) triggers.push(triggerFor('zzzz'));
  }).toThrow(/All bits/);
  expect(new Set(triggers).size).toBe(triggers.length);
  expect(triggers.every((trigger) => triggersIn('a zzzz b') & trigger)).toBe(true);
});
