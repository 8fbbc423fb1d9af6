import { readFileSync } from 'node:fs';
import { largePlan } from '../bench/plans';
import { textFile } from '../support/fixtures';
import { planFile, resource } from '../support/plans';

/** An update of one tag. */
export const retag = (address, team = 'web', key = 'Team') =>
  resource(address, {
    before: { id: address, tags: { [key]: 'core' } },
    after: { id: address, tags: { [key]: team } },
  });

export const create = (address) => resource(address, { after: { size: 1 } });
export const destroy = (address) => resource(address, { before: { size: 1 } });

/** Null becomes an empty map, which is noise. */
export const harmless = (address) =>
  resource(address, { before: { id: address, tags: null }, after: { id: address, tags: {} } });

/** In order of danger: aws_vpc.old, aws_vpc.a, module.app.aws_subnet.b, aws_vpc.new; and aws_vpc.quiet is noise. */
export const smallPlan = () =>
  planFile([
    create('aws_vpc.new'),
    retag('aws_vpc.a'),
    harmless('aws_vpc.quiet'),
    retag('module.app.aws_subnet.b', 'payments'),
    destroy('aws_vpc.old'),
  ]);

/** About 400 changes, in over a hundred modules. */
export const longPlan = () => ({ name: 'long.json', bytes: readFileSync(largePlan(1400)) });

/** Mutes these attributes everywhere. */
export const rulesFile = (...attributes) =>
  textFile(
    JSON.stringify({ mute: attributes.map((attribute) => ({ address: '*', attribute, reason: 'Agreed' })) }),
    'rules.json',
  );
