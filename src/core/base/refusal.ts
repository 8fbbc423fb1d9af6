/** Input that Plansift declines. The message names the cause and the next step, and never quotes the input. */
export class Refusal extends Error {
  override name = 'Refusal';
}
