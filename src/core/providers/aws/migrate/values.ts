/** The expression for a policy's ARN, name or text: a reference where there is one, and never a secret. */
import { append, oncePer } from '../../../base/collections';
import { parseEmbeddedJson } from '../../../base/json/embedded';
import { maskAt } from '../../../base/json/mask';
import { fingerprint } from '../../../base/json/value';
import { isChange, planIndex } from '../../../config/plan-index';
import { isMarked, textOf, type Resource } from '../../../engine/access/resource';
import type { Secrets } from '../../../engine/secrets/types';
import { tells } from '../../../model/capabilities';
import { bodiesOf, constantOf, type Body } from '../../../model/configuration';
import type { Input, Instance } from '../../../model/input';
import { DOCUMENT_TYPE } from '../documents/deferred';
import type { PolicyDocument } from '../iam/identity/documents';
import { expressionOf } from '../iam/identity/references';
import { literal, quote, reference } from './hcl';
import type { Policy } from './moves';

/** Code, or why a variable has to stand in for it. */
export type Expression = { code: string } | { variable: 'sensitive' | 'unknown' };

export interface Scope {
  /** The role's module instance. */
  module: string;
  /** Other instances of the module evaluate the code too, and may lack an instance with some key. */
  shared: boolean;
  secrets: Secrets;
}

function canRefer({ module, index }: Instance, scope: Scope): boolean {
  return module === scope.module && (index === undefined || !scope.shared);
}

export function isSecretKey({ key, owner }: Policy, secrets: Secrets): boolean {
  const { resource, type } = owner.attachment;
  if (secrets.foundIn(key)) return true;
  if (type.attribute !== 'inline_policy') return isMarked(resource, type.attribute);
  const marksNames = resource.masks
    .flatMap((mask) => maskAt(mask, [type.attribute]))
    .some((blocks) => maskAt(blocks, ['name']) === true);
  // A sensitive policy and a sensitive name both mark the whole set. Only a name that is a constant is surely public.
  const isConstant = (block: Body): boolean => constantOf(block.get('name')) === key;
  return marksNames && !bodiesOf(expressionOf(resource, type.attribute)).some(isConstant);
}

export function keyExpression(policy: Policy, scope: Scope): Expression {
  const { key, owner } = policy;
  const { resource, type, identities } = owner.attachment;
  if (type.style === 'single' && canRefer(resource.instance, scope)) {
    return { code: `${reference(resource.instance)}.${type.attribute}` };
  }
  const managed = type.family === 'managed' ? identities.policies.resourceOf(key, 'after') : undefined;
  if (managed && canRefer(managed.instance, scope)) return { code: `${reference(managed.instance)}.arn` };
  if (isSecretKey(policy, scope.secrets)) return { variable: 'sensitive' };
  const isAddress = key === resource.instance.address || key === managed?.instance.address;
  return isAddress ? { variable: 'unknown' } : { code: quote(key) };
}

export function textExpression(document: PolicyDocument | undefined, scope: Scope): Expression {
  if (document?.sensitive || scope.secrets.foundIn(document?.text ?? '')) return { variable: 'sensitive' };
  // A plan does not show whether a function stands around a deferred document, so a prediction is no ground for code.
  if (document?.text === undefined || document.predicted) return { variable: 'unknown' };
  const source = renderedBy(document.resource, document.text);
  if (source && canRefer(source, scope)) return { code: `${reference(source)}.json` };
  const parsed = parseEmbeddedJson(document.text);
  return { code: parsed && !parsed.repeatsKey ? `jsonencode(${literal(parsed.value)})` : quote(document.text) };
}

const documentsByText = oncePer(indexDocuments);

/** The one policy document in the role's module that renders this text. */
function renderedBy({ unit: { input }, instance }: Resource, text: string): Instance | undefined {
  const found = documentsByText(input).get(documentKey(instance.module, text)) ?? [];
  return found.length === 1 ? found[0] : undefined;
}

function indexDocuments(input: Input): Map<string, Instance[]> {
  const index = new Map<string, Instance[]>();
  // Of two states only the older one's data sources are at hand.
  for (const each of tells(input).changes === 'observed' ? [] : planIndex(input).ofType(DOCUMENT_TYPE)) {
    const json = !isChange(each) && textOf(each.values, 'json');
    if (json) append(index, documentKey(each.module, json), each);
  }
  return index;
}

function documentKey(module: string, json: string): string {
  return `${module} ${fingerprint(parseEmbeddedJson(json)?.value ?? json)}`;
}
