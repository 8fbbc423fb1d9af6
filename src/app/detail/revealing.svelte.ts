import type { DiffNode, Trail } from '../../core/model/diff-tree';
import { concealedIn, withRevealed, type Concealed } from '../../core/view/masked-values';

/** Gives the clear node behind a masked one, or nothing where the file is no longer open. */
export type Reveal = (trail: Trail) => Promise<DiffNode | undefined>;

/** The one secret of one tree that is on show. It goes with this object, so another change never inherits it. */
export class Revealing {
  readonly secrets: Concealed[];
  readonly #redacted: DiffNode;
  #shown = $state.raw<{ secret: Concealed; clear: DiffNode }>();
  problem = $state<string>();

  constructor(redacted: DiffNode) {
    this.#redacted = redacted;
    this.secrets = concealedIn(redacted);
  }

  get current(): Concealed | undefined {
    return this.#shown?.secret;
  }

  get tree(): DiffNode {
    return this.#shown ? withRevealed(this.#redacted, this.#shown.secret.trail, this.#shown.clear) : this.#redacted;
  }

  /** The trail may lead to one side of a secret, or to a document that holds it. */
  async show(trail: Trail, reveal: Reveal): Promise<void> {
    const secret = this.secrets.find((each) => each.trail.every((step, at) => (trail[at] ?? step) === step));
    if (!secret) return;
    const clear = await reveal(secret.trail).catch(() => undefined);
    this.#shown = clear && clear.kind !== 'secret' ? { secret, clear } : undefined;
    if (!clear) this.problem = 'Secrets are never saved or shared. Open the original file again to reveal this one.';
    else this.problem = clear.kind === 'secret' ? 'The input does not hold this value.' : undefined;
  }

  hide(): void {
    this.#shown = undefined;
  }
}
