import type { Plugin } from 'vite';

/** Has Chromium compile these chunks in the background as they load, and not function by function as they first run. */
export function compiledOnLoad(...names: string[]): Plugin {
  return {
    name: 'plansift:compiled-on-load',
    generateBundle: {
      // The hint counts only in the first line, where Vite puts a table of its own.
      order: 'post',
      handler(_, bundle) {
        for (const file of Object.values(bundle))
          if (file.type === 'chunk' && names.includes(file.name))
            file.code = `//# allFunctionsCalledOnLoad\n${file.code}`;
      },
    },
  };
}
