import { isBuiltin } from 'node:module';
import type { Plugin } from 'vite';

const PREFIX = '\0builtin:';
const SUFFIX = '.cjs';

/**
 * A bundle loads all of Node's modules at its top. Behind a module of their own, they load with the code that uses them,
 * so a review does not wait for the server's.
 */
export function builtinsOnDemand(): Plugin {
  return {
    name: 'plansift:builtins-on-demand',
    enforce: 'pre',
    resolveId: (id, importer) => (isBuiltin(id) && !importer?.startsWith(PREFIX) ? PREFIX + id + SUFFIX : undefined),
    load: (id) =>
      id.startsWith(PREFIX) ? `module.exports = require('${id.slice(PREFIX.length, -SUFFIX.length)}');` : undefined,
  };
}
