import type { AccessLevel } from '../../core/iam/types';

/** Today's actions that a wildcard covers. */
export type UnfoldAction = (pattern: string) => Promise<{ name: string; level: AccessLevel }[]>;
