import { marksAnything } from '../../base/json/mask';
import { isMap, member, stringAt, type Value } from '../../base/json/value';
import type { Input, InputChange } from '../../model/input';
import { changeId } from '../../model/verdict';
import { argumentAt, expressionsOf, isSet } from './arguments';
import { Causes } from './causes';
import { isDeferredRead } from './change';
import { configurationOf } from './configuration';
import { explain, explainWithoutReferences } from './explain';
import { Fixes } from './fixes';
import { instancesOf } from './instances';
import { Predictor } from './predict';
import { referencesIn } from './reference';
import type { Tracer } from './types';
import { Usage } from './usage';

export function traceInput(input: Input): Tracer {
  const { blockOf } = configurationOf(input);
  const predictor = new Predictor(input);
  const usage = new Usage(input);
  const idOf = ({ address, deposed }: InputChange): string =>
    changeId({ unit: input.unit, section: 'plan', address, deposed });
  let fixes: Fixes | undefined;

  return {
    predict: (change, path) => predictor.predict(change, path),

    causeOf(change) {
      if (!isDeferredRead(change) && !marksAnything(change.afterUnknown)) return undefined;
      if (input.kind === 'text') {
        const document = predictor.documentInText(change);
        if (!document) return undefined;
        const explanation = explainWithoutReferences(document);
        return { roots: [], cause: { rootIds: [], parentIds: [idOf(document)], explanation, fixes: [] } };
      }
      if (input.configuration === undefined) return undefined;
      fixes ??= new Fixes(new Causes(instancesOf(input)));
      const origin = fixes.causes.originOf(change);
      if (!origin) return undefined;
      const { roots, parents } = origin;
      const explanation = explain(change, origin);
      const cause = {
        rootIds: roots.map(idOf),
        parentIds: parents.map(idOf),
        explanation,
        fixes: fixes.fixesOf(change),
      };
      return { roots, cause };
    },

    isUsed: (owner, path) => usage.isUsed(owner, path),

    isConfigured: (change, path) => isSet(argumentAt(change, blockOf(change), path)),

    referencesOf(change, attributes) {
      const expressions = expressionsOf(change, blockOf(change));
      const nodes = change.mode === 'output' ? [expressions] : attributes.map((name) => member(expressions, name));
      return [...new Set(nodes.flatMap(referencesIn).map(({ text }) => text))].sort();
    },

    providerExpressions(change) {
      const key = stringAt(blockOf(change), 'provider_config_key');
      return key === undefined ? undefined : member(providerBlock(input.configuration, key), 'expressions');
    },
  };
}

/** Before 1.2 a module's resources name an inherited provider `module:aws`, a key that has no entry. */
function providerBlock(configuration: Value | undefined, key: string): Value | undefined {
  const providers = member(configuration, 'provider_config');
  const own = member(providers, key);
  if (own !== undefined || !isMap(providers)) return own;
  const name = key.slice(key.lastIndexOf(':') + 1);
  const candidates = Object.values(providers).filter((provider) => member(provider, 'name') === name);
  return candidates.length === 1 ? candidates[0] : undefined;
}
