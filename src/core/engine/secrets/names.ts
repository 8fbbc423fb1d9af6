/** Whether a value is a credential, going by its own name and by the names around it. */
import { oncePerText } from '../../base/collections';
import { CREDENTIAL_WORD, meaningOfName, SUSPICIONS, words, type Meaning, type Suspicion } from './name-words';
import { isLocator, isStandIn, looksGenerated, looksLikeKey, looksRandom, MIN_COPY_LENGTH } from './value-forms';

const LABELS = words('name key Name Key ParameterKey parameter_name header_name header kind variable');
const LABELLED = words(
  'value Value ParameterValue parameter_value header_value value_string insecure_value data stringData',
);
/** These pair up in many blocks that hold no settings, so they make a value no more than suspect. */
const LOOSE_LABEL = /(?:_name|[a-z]Name|^type)$/;
const LOOSELY_LABELLED = /(?:^|_)values?$|[a-z]Values?$|^(?:val|Val|default|text|content)$/;

/** In `{ name: "DB_PASSWORD", value: … }`, the label names the value. So does Kubernetes' `kind: Secret` its `data`. */
export const isLabel = oncePerText((key) => LABELS.has(key) || LOOSE_LABEL.test(key));
export const isLabelled = (key: string): boolean => LABELLED.has(key);

const meaningOf = oncePerText((name): Meaning & { takesLabel: boolean } => {
  const own = LABELS.has(name) ? meaningOfLabel(name) : meaningOfName(name);
  return { ...own, takesLabel: isLabelled(name) || LOOSELY_LABELLED.test(name) };
});

/** A bare `key` mostly names a setting, and sometimes is a key. */
function meaningOfLabel(label: string): Meaning {
  return { suspicion: /^key$/i.test(label) ? 'generated' : undefined, describes: true };
}

export function isDescriptive(name: string): boolean {
  return meaningOf(name).describes && !/(?:^|_)key$/i.test(name);
}

export function suspicionOf(name: string): Suspicion {
  return meaningOf(name).suspicion;
}

const rankOf = (suspicion: Suspicion): number => (suspicion ? SUSPICIONS.indexOf(suspicion) : SUSPICIONS.length);

function stronger(one: Suspicion, other: Suspicion): Suspicion {
  return rankOf(one) <= rankOf(other) ? one : other;
}

/** The suspicion, but no more than a hint. */
export function asHint(suspicion: Suspicion): Suspicion {
  return rankOf(suspicion) < rankOf('hint') ? 'hint' : suspicion;
}

/** Where a value stands: under which name, and what that name and those around it suggest. */
export interface NamedPlace {
  name: string;
  suspicion: Suspicion;
}

export const UNNAMED: NamedPlace = { name: '', suspicion: undefined };

/** A map's labels, by their keys. */
export type Labels = [key: string, text: string][];

/** For the member `key` of a map. */
export function suspicionOfMember<M>(parent: NamedPlace, key: string, map: M, labelsOf: (map: M) => Labels): Suspicion {
  const { suspicion: own, describes, takesLabel } = meaningOf(key);
  if (takesLabel) return stronger(own, suspicionOfLabelled(parent, key, labelsOf(map)));
  if (describes) return own;
  // In a block that refers to a stored secret, `secret` is that secret's name.
  if (key === 'secret' && /ref$|^secret|volume/i.test(parent.name)) return 'hint';
  if (!parent.suspicion || rankOf(own) <= rankOf('hint')) return own;
  return stronger(
    own,
    /(?:password|token|key)s$|data$/i.test(parent.name) ? parent.suspicion : asHint(parent.suspicion),
  );
}

function suspicionOfLabelled(parent: NamedPlace, key: string, labels: Labels): Suspicion {
  const isSure = isLabelled(key);
  const named = labels
    .map(([label, text]) => (isSure && LABELS.has(label) ? suspicionOf(text) : asHint(suspicionOf(text))))
    .reduce(stronger, undefined);
  const inherited = isSure ? parent.suspicion : asHint(parent.suspicion);
  if (rankOf(named) <= rankOf('hint')) return named;
  if (rankOf(inherited) < rankOf('generated')) return stronger(named, inherited);
  return labels.some(([, text]) => meaningOf(text).describes) ? named : stronger(named, 'generated');
}

const SETTINGS = words('true false yes no on off null none nil auto enabled disabled required optional undefined');
/** The word before the credential in an `Authorization` header, whichever the vendor. */
const AUTH_SCHEME = /^[A-Za-z-]{3,20} (?=\S{16})/;

export function isCredential(suspicion: Suspicion, text: string): boolean {
  if (suspicion === 'generated') return looksGenerated(text);
  if (suspicion === 'key') return looksGenerated(text) || looksLikeKey(text);
  if (!suspicion || text.trim() === '' || SETTINGS.has(text.toLowerCase())) return false;
  if (isStandIn(text) || isLocator(text) || /^--[a-z-]+$/.test(text)) return false;
  if (suspicion === 'hint') return looksRandom(text.replace(AUTH_SCHEME, '')) || looksGenerated(text);
  return suspicion === 'password' || text.length >= MIN_COPY_LENGTH;
}

const MAX_NAME_LENGTH = 80;

/** For a list's item. In `["--password", "…"]`, the item before names it. */
export function placeOfItem(list: NamedPlace, previous: unknown): NamedPlace {
  if (typeof previous !== 'string' || previous.length > MAX_NAME_LENGTH) return list;
  if (!/^--?[a-z][\w-]*$/.test(previous)) {
    return !list.suspicion && CREDENTIAL_WORD.test(previous) ? { name: list.name, suspicion: 'generated' } : list;
  }
  const { suspicion, describes } = meaningOf(previous);
  return {
    name: previous,
    suspicion: describes && list.suspicion === 'generated' ? suspicion : stronger(suspicion, list.suspicion),
  };
}
