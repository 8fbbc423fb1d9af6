import type { AccessLevel } from '../../core/model/access';

/** Today's actions that a wildcard covers. */
export type UnfoldAction = (pattern: string) => Promise<{ name: string; level: AccessLevel }[]>;
