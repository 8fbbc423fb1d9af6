#!/usr/bin/env node
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { loadCompiled } from './bytecode';

// A review is over in seconds, and spreads its time over hundreds of functions. Node 20's compiler only falls behind if
// it inlines more than the smallest of them, or takes up those that run a few times. Later versions gain nothing by
// these flags, and complain of the second.
if (process.version.startsWith('v20.')) setFlagsFromString('--max-inlined-bytecode-size=40 --interrupt-budget=200000');

/** Exported for the build, which runs it on the samples to store its bytecode. */
export const command = loadCompiled<typeof import('./command')>(join(__dirname, 'command.js'));

void command.exports.runCommand(process.argv.slice(2));
