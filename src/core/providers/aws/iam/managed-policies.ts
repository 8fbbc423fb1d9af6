/** The text of AWS's managed policies, which no plan holds. AWS edits them, so the table never proves an all-clear. */
import { remember } from '../../../base/collections';
import { isMap, type Value } from '../../../base/json/value';
import type { LoadTable, OptionalTable } from '../../../base/tables';
import { isChange, planIndex } from '../../../config/plan-index';
import { isPending } from '../../../model/change';
import type { Input } from '../../../model/input';

export interface ManagedPolicyTable {
  /** The day of the latest edit in it. */
  date: string;
  /** By name: the JSON of its statements, with each list of actions packed like `s3:Get*,List* sqs:SendMessage`. */
  policies: Record<string, string>;
}

export interface AwsPolicies {
  date: string;
  /** Nothing for a customer's policy, and for one of AWS's that is newer than the table. */
  textOf(arn: string): string | undefined;
}

const AWS_POLICY_ARN = /^arn:([\w-]+):iam::aws:policy\/(?:.*\/)?([^/]+)$/;

const HOLDS_POLICIES = /^aws_(iam|ssoadmin)_(?!policy_document$)/;
const ARN_ATTRIBUTES = [
  'policy_arn',
  'policy_arns',
  'managed_policy_arn',
  'managed_policy_arns',
  'permissions_boundary',
];

export const AWS_POLICIES: OptionalTable<Input, AwsPolicies> = {
  isNeededFor: mayChangeAwsPolicies,
  load: loadAwsPolicies,
};

function mayChangeAwsPolicies(input: Input): boolean {
  const entries = [
    ...planIndex(input).ofTypes((type) => HOLDS_POLICIES.test(type)),
    ...input.drift.filter(({ type }) => HOLDS_POLICIES.test(type)),
  ];
  const names = (values: Value): boolean => someArnAttribute(values, holdsArn);
  // A list that is unknown may be traced to a variable or a data source that names one.
  const isUnknown = (mask: Value | undefined): boolean => someArnAttribute(mask, (mark) => mark === true);
  return (
    entries.some((entry) => isChange(entry) && isPending(entry)) &&
    entries.some((entry) =>
      isChange(entry)
        ? names(entry.before) || (entry.after !== entry.before && names(entry.after)) || isUnknown(entry.afterUnknown)
        : names(entry.values),
    )
  );
}

function someArnAttribute(values: Value | undefined, test: (value: Value | undefined) => boolean): boolean {
  if (isMap(values)) for (const name in values) if (ARN_ATTRIBUTES.includes(name) && test(values[name])) return true;
  return false;
}

function holdsArn(value: Value | undefined): boolean {
  if (typeof value === 'string') return value.includes(':iam::aws:policy/');
  return typeof value === 'object' && value !== null && Object.values(value).some(holdsArn);
}

export async function loadAwsPolicies(loadTable: LoadTable): Promise<AwsPolicies> {
  const { date, policies } = (await loadTable('aws-managed-policies')) as ManagedPolicyTable;
  const texts = new Map<string, string>();
  return {
    date,
    textOf(arn) {
      const [, partition = '', name = ''] = AWS_POLICY_ARN.exec(arn) ?? [];
      if (!Object.hasOwn(policies, name)) return undefined;
      return remember(texts, arn, () => unpack(policies[name] as string).replaceAll('arn:aws:', `arn:${partition}:`));
    },
  };
}

function unpack(packed: string): string {
  const Statement: unknown = JSON.parse(packed, (element, value: unknown) =>
    element === 'Action' || element === 'NotAction' ? unpackActions(value as string) : value,
  );
  return JSON.stringify({ Version: '2012-10-17', Statement });
}

function unpackActions(packed: string): string[] {
  return packed.split(' ').flatMap((group) => {
    const [service = '', names] = group.split(':');
    return names?.split(',').map((name) => `${service}:${name}`) ?? service;
  });
}
