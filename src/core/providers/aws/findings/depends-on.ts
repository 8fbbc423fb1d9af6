/** The `depends_on` line that makes one resource wait for others, and the block that it belongs in. */
import { describeCall } from '../../../config/module';
import { planIndex } from '../../../config/plan-index';
import { blockAddress, callAddress, moduleCalls, type BlockName } from '../../../model/address';
import type { Input, Instance } from '../../../model/input';
import type { SourceRange } from '../../../model/source';

export interface Ordering {
  /** The block's address in the configuration: the resource itself, or a module call around it. */
  block: string;
  range?: SourceRange;
  /** The user's own call of the downloaded module that holds the block, if one does. */
  downloadedBy?: string;
  isModuleCall: boolean;
  /** With whatever the block already depends on. */
  line: string;
}

/** `depends_on` can name only what is declared beside its block, so it goes where the paths of all parties part. */
export function orderAfter(input: Input, consumer: Instance, targets: BlockName[]): Ordering {
  const calls = moduleCalls(consumer.module);
  const shared = targets.reduce((depth, { module }) => {
    const others = moduleCalls(module);
    const parting = calls.findIndex((call, index) => call !== others[index]);
    return parting < 0 ? depth : Math.min(depth, parting);
  }, calls.length);
  const names = targets.map(({ module, type, name }) => {
    const call = moduleCalls(module)[shared];
    return call === undefined ? `${type}.${name}` : `module.${call}`;
  });
  const isModuleCall = shared < calls.length;
  const around = calls.slice(0, shared + 1);
  const block = isModuleCall ? planIndex(input).callAt(around) : planIndex(input).blockOf(consumer);
  const written = block?.dependsOn.flatMap(({ text }) => text || []) ?? [];
  const { config } = planIndex(input);
  const { downloadedBy } = calls.slice(0, shared).reduce((module, name) => module.child(name), config);
  return {
    range: block?.dependsOnRange ?? block?.range,
    downloadedBy: downloadedBy && describeCall(downloadedBy),
    block: isModuleCall ? callAddress(around) : blockAddress(consumer),
    isModuleCall,
    line: `depends_on = [${[...new Set([...written, ...names])].join(', ')}]`,
  };
}
