/** Settings that open a resource to everyone. Providers name them alike, so these go by the name, on any type. */
import { groupBy, oncePerText } from '../../../base/collections';
import { isText } from '../../../base/json/placeholder';
import { isMap, stringAt, type Value, type ValueMap } from '../../../base/json/value';
import { parseAddresses, type Addresses } from '../../access/network/addresses';
import { isWholeInternet } from '../../access/network/internet';
import { union } from '../../access/network/ranges';
import { textsIn, type Exposure } from './types';

/** One value of a resource. */
export interface Leaf {
  /** The keys that lead to it, joined with dots. */
  field: string;
  name: string;
  value: Value;
  /** The block that holds it. */
  block: ValueMap;
}

/** The user chose the keys below these. */
const USER_DATA =
  /(^|_)(tags(_all)?|labels|annotations|variables|environment|env|triggers|keepers|app_settings|input|output|data)$/;

/** Those of the attributes that can matter here. */
export function leavesOf(values: Value, isWanted: (field: string) => boolean): Leaf[] {
  const leaves: Leaf[] = [];
  const take = (block: ValueMap, prefix: string, name: string, value: Value): void => {
    const field = prefix + name;
    if (!isMap(value)) {
      if (isWanted(field)) leaves.push({ field, name, value, block });
    } else if (!holdsUserData(name)) visit(value, `${field}.`);
  };
  const visit = (block: ValueMap, prefix: string): void => {
    for (const name in block) {
      const held = block[name] as Value;
      if (held === null || held === '') continue;
      if (!Array.isArray(held)) take(block, prefix, name, held);
      else for (const value of held) take(block, prefix, name, value);
    }
  };
  if (isMap(values)) visit(values, '');
  return leaves;
}

const holdsUserData = oncePerText((name) => USER_DATA.test(name));

const OPEN_SETTINGS: [name: RegExp, value: RegExp, exposure: Omit<Extract<Exposure, { kind: 'setting' }>, 'kind'>][] = [
  [/^publicly_accessible$/, /^true$/, { does: 'has a public address', mild: true }],
  [
    /^(invoker_iam_disabled|allow_unauthenticated\w*|(allow_)?anonymous_\w*(enabled|access)|allow_anonymous\w*)$/,
    /^true$/,
    { does: 'lets in callers without credentials' },
  ],
  [/^(is_)?public$|^visibility(_level)?$/, /^(true|public)$/i, { does: 'is visible to everyone' }],
  [/^(shared_accounts|group)$/, /^all$/, { does: 'is shared with every account' }],
  [
    /(^|_)acl$|^access_type$/,
    /^(public|authenticated)[-_]?read|^ObjectRead/i,
    { does: 'has an ACL that is open to everyone', detail: 'READ' },
  ],
  [/(^|_)acl$/, /^public[-_]?read[-_]?write$/i, { does: 'has an ACL that is open to everyone', detail: 'WRITE' }],
];

const RANGE_START = /^start_ip(_address)?$/;
const ALLOW_LIST =
  /(allow(ed)?|authori[sz]ed|trusted|permitted|public_access|access_list|load_balancer_source)[\w.]*(cidr|ip|range|network|address|source)|(allow|white)_?list|ip_(rules?|(range_)?filter|restriction)/;
/** Of a firewall that no domain of access reads. */
const FIREWALL_SOURCE =
  /(firewall|secgroup|security_(group|list))[\w.]*\.(source\w*|remote_ip_prefix|inbound\w*\.ipv[46])$/;

const mayOpenOn = oncePerText((type) =>
  oncePerText((field) => {
    const name = field.slice(field.lastIndexOf('.') + 1);
    const isList = [ALLOW_LIST, FIREWALL_SOURCE].some((places) => places.test(`${type}.${field}`));
    return isList || RANGE_START.test(name) || OPEN_SETTINGS.some(([names]) => names.test(name));
  }),
);

export function openSettings(type: string, values: Value, isKnownProvider: boolean): Exposure[] {
  const leaves = leavesOf(values, mayOpenOn(type));
  if (leaves.length === 0) return [];
  const named = leaves.flatMap(({ name, value }) =>
    OPEN_SETTINGS.flatMap(([names, opens, exposure]): Exposure[] =>
      value !== false && opens.test(String(value)) && names.test(name) ? [{ kind: 'setting', ...exposure }] : [],
    ),
  );
  const lists = leaves.flatMap((leaf) => {
    const addresses = addressesOf(leaf);
    const place = `${type}.${leaf.field}`;
    const isSource =
      addresses &&
      (RANGE_START.test(leaf.name) || ALLOW_LIST.test(place) || (!isKnownProvider && FIREWALL_SOURCE.test(place)));
    return isSource && admits(leaf.block) ? [{ ports: portsOf(leaf.block), addresses }] : [];
  });
  const open = [...groupBy(lists, ({ ports }) => ports)].filter(([, alike]) =>
    isWholeInternet(union(alike.map(({ addresses }) => addresses))),
  );
  return [
    ...named,
    ...open.map(([ports]): Exposure => ({
      kind: 'setting',
      does: 'lets the whole internet connect',
      detail: ports && `port ${ports}`,
    })),
  ];
}

function addressesOf(leaf: Leaf): Addresses | undefined {
  const { name, value, block } = leaf;
  if (!isText(value) || !/^[\d:]/.test(value)) return undefined;
  if (!RANGE_START.test(name)) return union(value.split(',').map((each) => parseAddresses(each) ?? []));
  const [first] = parseAddresses(value) ?? [];
  const [, end] = parseAddresses(stringAt(block, name.replace('start', 'end')) ?? '') ?? [];
  return first !== undefined && end !== undefined && first < end ? [first, end] : undefined;
}

/** False for a rule that denies or leads out, and for the list of an endpoint that is switched off. */
function admits(block: ValueMap): boolean {
  return !Object.entries(block).some(([name, value]) =>
    /^(action|direction|policy)$/.test(name)
      ? /^(deny|drop|block|out|egress)/i.test(String(value))
      : value === false && /^enabled$|public_access$/.test(name),
  );
}

function portsOf(block: ValueMap): string | undefined {
  return textsIn(block, 'port', 'ports', 'port_range').join(', ') || undefined;
}
