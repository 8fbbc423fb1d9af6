#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { ChunkLoader } from './chunk-loader';

// A review is over in seconds, and spreads its time over hundreds of functions. V8's compiler only falls behind if it
// inlines more than the smallest of them, or takes up those that run a few times.
setFlagsFromString('--max-inlined-bytecode-size=40 --interrupt-budget=200000');

/** The build asks it for the bytecode of what ran. */
export const chunks = new ChunkLoader(__dirname);

const { runCommand } = chunks.load('command.js') as typeof import('./command');
if (require.main === module) void runCommand(process.argv.slice(2));
