/** Small changes and reviews for the tests of the reports, the gate and the Review functions. */
import { corpusChecks, corpusFile } from './fixtures';
import { planFile, policy, resource } from './plans';
import { reviewOf } from './review';

export const reviewOfChanges = (...changes) => reviewOf(planFile(changes));

export const update = (address, before, after, rest) => resource(address, { before, after, ...rest });

export const allow = (Action, Resource = 'arn:aws:s3:::reports/*') => ({ Effect: 'Allow', Action, Resource });

/** One tag differs, in `tags` and in its merged copy. */
export function retag(address, value = 'tuesday', other = {}) {
  const side = (DeployedAt) => ({ id: 'i-1', tags: { DeployedAt }, tags_all: { DeployedAt } });
  return update(address, side('monday'), { ...side(value), ...other });
}

export const widen = (address) =>
  update(
    address,
    { policy: policy(allow('s3:GetObject')) },
    { policy: policy(allow(['s3:GetObject', 's3:PutObject'])) },
  );

export const reorder = (address) =>
  update(
    address,
    { policy: policy(allow(['s3:GetObject', 's3:PutObject'])) },
    { policy: policy(allow(['s3:PutObject', 's3:GetObject'])) },
  );

export const viaJson = (value) => JSON.parse(JSON.stringify(value));

export const verdictsOf = (review) => review.changes.map(({ verdict }) => verdict);

/** Each readable check of the corpus, with its review. */
export async function corpusReviews(wanted = () => true) {
  const checks = corpusChecks().filter((check) => !check.error && wanted(check));
  return Promise.all(
    checks.map(async (check) => ({ ...check, review: await reviewOf(...check.paths.map(corpusFile)) })),
  );
}

export const SHARE_DEFAULTS = { noise: false, unchangedAttributes: false, replaceAccounts: false, without: [] };
