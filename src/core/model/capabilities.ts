/** What each kind of input can tell. Analysis asks this, and never the kind. */
import type { SourceKind } from './review';

export interface Capabilities {
  /**
   * With `changed`, unchanged members are `omitted` placeholders, sensitive values are `withheld`, and nulls and
   * unchanged resources are left out.
   */
  values: 'all' | 'changed' | 'none';
  /** What its changes are: what an apply will do, or what has happened. One state alone has none. */
  changes: 'planned' | 'observed' | 'none';
}

const CAPABILITIES: Record<SourceKind, Capabilities> = {
  plan: { values: 'all', changes: 'planned' },
  text: { values: 'changed', changes: 'planned' },
  stream: { values: 'none', changes: 'planned' },
  states: { values: 'all', changes: 'observed' },
  state: { values: 'all', changes: 'none' },
};

export function tells({ kind }: { kind: SourceKind }): Capabilities {
  return CAPABILITIES[kind];
}
