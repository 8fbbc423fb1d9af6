/**
 * Loads a bundle with the bytecode that the build stored for it. Compiling it anew would add two fifths to a usual
 * review's time. Node keeps bytecode by itself only from version 22, and only after a first run, which CI never has.
 */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire, wrap } from 'node:module';
import { basename, dirname } from 'node:path';
import { Script } from 'node:vm';

export interface Compiled<Exports> {
  exports: Exports;
  /** False where there is none for this Node, or V8 has rejected it. */
  usesBytecode: boolean;
  /** Of each function that has run so far. It holds no data. */
  storeBytecode(): void;
}

export function loadCompiled<Exports>(path: string): Compiled<Exports> {
  // Bytecode is of use only to the Node that made it. Any other finds none, and compiles as usual.
  const bytecodePath = `${path}.${process.version}-${process.platform}-${process.arch}.bytecode`;
  const script = new Script(wrap(readFileSync(path, 'utf8')), {
    // The name ends up in the bytecode, which must not tell where it was built.
    filename: basename(path),
    cachedData: existsSync(bytecodePath) ? readFileSync(bytecodePath) : undefined,
  });
  const exports = {} as Exports;
  const run = script.runInThisContext() as (...commonJsGlobals: unknown[]) => void;
  run(exports, createRequire(path), { exports }, path, dirname(path));
  return {
    exports,
    usesBytecode: script.cachedDataRejected === false,
    storeBytecode: () => writeFileSync(bytecodePath, script.createCachedData()),
  };
}
