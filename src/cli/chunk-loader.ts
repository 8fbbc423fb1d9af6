/**
 * Loads the command's chunks with the bytecode that the build stored for them. Compiling them anew would take a fifth of
 * a usual review's time. Node does this by itself only from version 22, and only after a first run.
 */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire, wrap } from 'node:module';
import { basename, join } from 'node:path';
import { Script } from 'node:vm';

type ChunkCode = (exports: object, require: (id: string) => unknown, module: Chunk, path: string, folder: string) => void;

interface Chunk {
  exports: object;
  script: Script;
}

export class ChunkLoader {
  readonly #folder: string;
  readonly #bytecodeFolder: string;
  readonly #chunks = new Map<string, Chunk>();

  constructor(folder: string) {
    this.#folder = folder;
    // Bytecode is of use only to the Node that made it. Any other finds none, and compiles as usual.
    this.#bytecodeFolder = join(folder, 'bytecode', `${process.version}-${process.platform}-${process.arch}`);
  }

  load(name: string): object {
    const loaded = this.#chunks.get(name);
    if (loaded) return loaded.exports;
    const filename = join(this.#folder, name);
    const bytecode = this.#bytecodePath(name);
    const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
    // The script's name ends up in its bytecode, which must not tell where it was built.
    const script = new Script(wrap(readFileSync(filename, 'utf8')), { filename: name, cachedData });
    const chunk = { exports: {}, script };
    this.#chunks.set(name, chunk);
    const requireOfNode = createRequire(filename);
    const require = (id: string): unknown => (id.startsWith('./') ? this.load(id.slice(2)) : requireOfNode(id));
    (script.runInThisContext() as ChunkCode)(chunk.exports, require, chunk, filename, this.#folder);
    return chunk.exports;
  }

  /** Of each function that has run so far. It holds no data. */
  storeBytecode(): void {
    mkdirSync(this.#bytecodeFolder, { recursive: true });
    for (const [name, { script }] of this.#chunks) writeFileSync(this.#bytecodePath(name), script.createCachedData());
  }

  #bytecodePath(name: string): string {
    return join(this.#bytecodeFolder, `${basename(name, '.js')}.bin`);
  }
}
