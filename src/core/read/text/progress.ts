/** The lines that Terraform prints as it goes. They are all that the log of applying a saved plan says about it. */
import { objectKey } from '../address';
import { blankChange } from '../change';
import type { InputChange } from '../../model/input';
import { leadingAddress } from './address';

const STARTED = /^(?: \(deposed object (\w+)\))?: (Creating|Modifying|Destroying)\.\.\./;
const ACTIONS: Record<string, string> = { Creating: 'create', Modifying: 'update', Destroying: 'delete' };

export function isRefreshLine(text: string): boolean {
  return text.includes(': Refreshing state...') && leadingAddress(text) !== undefined;
}

export class Progress {
  readonly #changes = new Map<string, InputChange>();

  get changes(): InputChange[] {
    return [...this.#changes.values()];
  }

  /** Tells whether the line starts a change. */
  take(text: string): boolean {
    const instance = text.includes('ing...') ? leadingAddress(text) : undefined;
    const [, deposed, verb = ''] = (instance && STARTED.exec(text.slice(instance.address.length))) ?? [];
    const action = ACTIONS[verb];
    if (!instance || !action) return false;

    // The old half of a create-before-destroy replacement is destroyed as a deposed object.
    const current = this.#changes.get(instance.address);
    const isSecondHalf = current?.actions.length === 1 && (!deposed || current.actions[0] === 'create');
    if (isSecondHalf && current.actions[0] !== action) current.actions.push(action);
    else {
      const change = blankChange({ ...instance, deposed }, [action]);
      this.#changes.set(objectKey(change), change);
    }
    return true;
  }
}
