import type { PolicyChange } from '../../../model/access';

/** What a resource does to access as a whole, or through the attribute at `path`. */
export type Judgement = Omit<PolicyChange, 'path'> & Partial<Pick<PolicyChange, 'path'>>;
