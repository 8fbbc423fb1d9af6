/** A cluster role with an aggregation rule holds the rules of those whose labels it selects. */
import { holdsPlaceholder, isText } from '../../../base/json/placeholder';
import { fingerprint, isMap, member, type Value } from '../../../base/json/value';
import { unreadPermissions, type Permissions } from '../../../engine/access/grants/grant';
import { literal } from '../../../engine/access/grants/patterns';
import type { Fields } from '../../../engine/access/pools/fields';
import type { RbacObject } from './objects';

export interface Selector {
  /** Stands for the roles outside the plan that it selects. */
  permissions: Permissions;
  /** True in doubt. */
  selects(labels: Value): boolean;
}

export function selectorsOf(role: RbacObject): Selector[] {
  const selectors = role.fields.block(role.name('aggregationRule')).blocks(role.name('clusterRoleSelectors'));
  return selectors.map((selector) => {
    const wanted = selector.get(role.name('matchLabels'));
    const tests = [
      ...Object.entries(isMap(wanted) ? wanted : {}).map(([key, value]) => ({
        key,
        operator: 'In',
        values: [String(value)],
      })),
      ...selector.blocks(role.name('matchExpressions')).map(testOf),
    ];
    const texts = tests
      .map(({ key, operator, values }) => `${key} ${operator} ${values.toSorted().join()}`.trim())
      .sort();
    const isRead = !holdsPlaceholder(fingerprint(selector.values));
    const label = `the rules of each cluster role${texts.length > 0 ? ` whose label ${texts.join(' and ')}` : ''}`;
    return {
      permissions: isRead
        ? { pattern: `selected ${literal(JSON.stringify(texts))}`, label }
        : unreadPermissions(selector),
      selects: (labels) =>
        !isRead || holdsPlaceholder(fingerprint(labels)) || tests.every((test) => passes(test, labels)),
    };
  });
}

interface Test {
  key: string;
  operator: string;
  values: string[];
}

function testOf(expression: Fields): Test {
  return {
    key: expression.text('key') ?? '',
    operator: expression.text('operator') ?? '',
    values: expression.texts('values'),
  };
}

function passes({ key, operator, values }: Test, labels: Value): boolean {
  const value = member(labels, key) ?? undefined;
  const isMet = operator.endsWith('In') ? value !== undefined && values.includes(String(value)) : value !== undefined;
  return operator.includes('Not') !== isMet;
}

/** The roles outside the plan that these labels add to, by the convention that Kubernetes' own roles follow. */
export function aggregatedInto(labels: Value): string[] {
  return Object.entries(isMap(labels) ? labels : {}).flatMap(([key, value]) => {
    if (!isText(key) || !key.includes('aggregate-to-') || String(value) === 'false') return [];
    return (
      /^rbac\.authorization\.k8s\.io\/aggregate-to-(admin|edit|view)$/.exec(key)?.[1] ?? `(any that selects ${key})`
    );
  });
}
