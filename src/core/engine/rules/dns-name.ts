import type { InputChange } from '../../model/input';
import { fieldOf, type Slot } from '../diff/slot';
import { spellAlike, unchangedValue } from './fields';
import { canonicalAddress } from './ip-address';
import type { Rule } from './rule';

const RECORD_DATA =
  /^(content|value|data|data\.target|records?|rrdatas|target|cname|answers\.answer|record\.(exchange|target|nsdname))$/;
const HOST_TYPES = ['ALIAS', 'ANAME', 'CNAME', 'DNAME', 'MX', 'NS', 'PTR', 'SRV'];
const OTHER_TYPES = ['A', 'AAAA', 'CAA', 'SPF', 'TXT'];

/** A host, after the numbers of an MX or SRV record. */
const HOST = /^(\d+ )*[\w*-]+(\.[\w-]+)+\.?$/;

/** The record type is an argument, or part of the resource type. */
function recordType(change: InputChange): string | undefined {
  const named =
    unchangedValue(change, 'type') ??
    unchangedValue(change, 'record_type') ??
    /_([a-z]+)_record(_set)?$/.exec(change.type)?.[1];
  return typeof named === 'string' ? named.toUpperCase() : undefined;
}

function holdsHost(slot: Slot, type: string): boolean {
  const field = fieldOf(slot);
  if (field === 'alias.name') return true;
  if (field === 'name') return HOST_TYPES.includes(type) || OTHER_TYPES.includes(type);
  return HOST_TYPES.includes(type) && RECORD_DATA.test(field);
}

export const dnsName: Rule = {
  id: 'dns-name',
  title: 'Same DNS target, written differently',
  explanation:
    'The record points at the same host or address. Only letter case, the final dot or the way an IPv6 address is written differs.',
  assumption: 'The service treats a name without the final dot as fully qualified. TXT data is never covered.',
  fix: 'Write the name as the service returns it: in lower case, and with or without the dot.',
  covers(slot, { change, provider }) {
    if (slot.freeForm || slot.secret || !/_(record(_?set)?|rrset)(_v\d)?$/.test(change.type)) return undefined;
    const type = recordType(change) ?? '';
    if (type === 'AAAA' && RECORD_DATA.test(fieldOf(slot)))
      return spellAlike(slot, canonicalAddress) ? 'noise' : undefined;
    const ignoresDot = provider.absoluteDnsNames;
    const canonical = (text: string): string | undefined =>
      text.length < 300 && HOST.test(text) ? (ignoresDot ? text.replace(/\.$/, '') : text).toLowerCase() : undefined;
    return holdsHost(slot, type) && spellAlike(slot, canonical) ? 'noise' : undefined;
  },
};
