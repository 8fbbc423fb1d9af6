import { parseArgs, type ParseArgsConfig } from 'node:util';
import { Refusal } from '../core/base/refusal';

type Options = NonNullable<ParseArgsConfig['options']>;
type Parsed<O extends Options> = ReturnType<typeof parseArgs<{ options: O; allowPositionals: true }>>;

export function misuse(cause: string): Refusal {
  return new Refusal(`${cause} See \`plansift --help\`.`);
}

export function parseArguments<O extends Options>(args: string[], options: O): Parsed<O> {
  try {
    return parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    const [cause] = (error as Error).message.split(/\.\s/);
    throw misuse(`${cause}.`);
  }
}
