import { marksAnything } from '../../base/json/mask';
import { argumentAt, isSet, itemAt } from '../../config/arguments';
import { planIndex } from '../../config/plan-index';
import type { ByResourceType } from '../../model/by-resource-type';
import { tells } from '../../model/capabilities';
import { isDeferredRead } from '../../model/change';
import { unknownInPlan } from '../../model/computed';
import { referencesIn } from '../../model/configuration';
import type { Input, InputChange } from '../../model/input';
import { changeId } from '../../model/verdict';
import { Causes } from './causes';
import { explain, explainWithoutReferences } from './explain';
import { Fixes } from './fixes';
import type { DataSourceKnowledge, Tracer } from './types';
import { Usage } from './usage';

export function traceInput(input: Input, dataSources: ByResourceType<DataSourceKnowledge>): Tracer {
  const index = planIndex(input);
  const usage = new Usage(input);
  const idOf = ({ address, deposed }: InputChange): string =>
    changeId({ unit: input.unit, section: 'plan', address, deposed });
  let fixes: Fixes | undefined;

  return {
    causeOf(change) {
      if (!isDeferredRead(change) && !marksAnything(unknownInPlan(change))) return undefined;
      if (tells(input).values === 'changed') {
        const document = dataSources.all.map((each) => each.readBehind?.(change, input)).find(Boolean);
        if (!document) return undefined;
        const explanation = explainWithoutReferences(document);
        return { roots: [], cause: { rootIds: [], parentIds: [idOf(document)], explanation, fixes: [] } };
      }
      if (input.configuration === undefined) return undefined;
      fixes ??= new Fixes(new Causes(index), dataSources);
      const origin = fixes.causes.originOf(change);
      if (!origin) return undefined;
      const { roots, parents } = origin;
      const explanation = explain(change, origin);
      const cause = {
        rootIds: roots.map(idOf),
        parentIds: parents.map(idOf),
        explanation,
        fixes: fixes.fixesOf(change),
        ...fixes.placeOfWait(change),
        ...(origin.guessed && { guessed: true as const }),
      };
      return { roots, cause };
    },

    isUsed: (owner, path) => usage.isUsed(owner, path),

    isConfigured: (change, path) => isSet(argumentAt(change, index.blockOf(change), path)),

    referencesOf(change, attributes) {
      const block = index.blockOf(change);
      const nodes = (change.mode === 'output' ? [undefined] : attributes).map((name) => itemAt(change, block, name));
      return [...new Set(nodes.flatMap(referencesIn).map(({ text }) => text))].sort();
    },
  };
}
