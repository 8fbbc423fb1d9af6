#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { analyze } from '../core/analyze';
import { readFiles } from '../core/read/index';
import { Refusal } from '../core/refusal';
import { loadTable } from './site';

try {
  const { positionals } = parseArgs({
    allowPositionals: true,
    options: { format: { type: 'string' }, all: { type: 'boolean' } },
  });
  const reading = readFiles(
    positionals.slice(1).map((name) => ({ name, bytes: readFileSync(name === '-' ? 0 : name) })),
  );
  if (reading.kind !== 'inputs') throw new Refusal('This is not a plan or a state.');
  const { review } = await analyze(reading.inputs, loadTable, { unreadable: reading.unreadable });
  process.stdout.write(`${JSON.stringify(review)}\n`);
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  process.stderr.write(`plansift: ${error.message}\n`);
  process.exitCode = 1;
}
