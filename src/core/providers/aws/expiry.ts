/** The rules by which buckets, registries and tables delete old data. */
import { parseEmbeddedJson } from '../../base/json/embedded';
import { UNKNOWN } from '../../base/json/placeholder';
import { listAt, member, stringAt, type Value } from '../../base/json/value';
import { textOf } from '../../engine/access/resource';
import { filtersIn, limitAt } from '../../engine/findings/data-loss/filters';
import type { ExpiryRule, ExpiryRules } from '../../engine/findings/data-loss/stores';

export function expiryOf(type: string, values: Value): ExpiryRules | undefined {
  switch (type) {
    case 'aws_s3_bucket':
      return {
        store: nameOf('bucket', values, 'bucket'),
        rules: listAt(values, 'lifecycle_rule').flatMap(bucketRules),
      };
    case 'aws_s3_bucket_lifecycle_configuration':
    case 'aws_s3control_bucket_lifecycle_configuration':
      return { store: nameOf('bucket', values, 'bucket'), rules: listAt(values, 'rule').flatMap(bucketRules) };
    case 'aws_ecr_repository':
      return { store: nameOf('repository', values, 'name'), rules: [] };
    case 'aws_ecr_lifecycle_policy': {
      const policy = parseEmbeddedJson(textOf(values, 'policy') ?? '')?.value;
      return { store: nameOf('repository', values, 'repository'), rules: listAt(policy, 'rules').flatMap(imageRule) };
    }
    case 'aws_dynamodb_table':
      return { store: nameOf('table', values, 'name'), rules: listAt(values, 'ttl').flatMap(timeToLive) };
    default:
      return undefined;
  }
}

function nameOf(kind: string, values: Value, attribute: string): string | undefined {
  const name = textOf(values, attribute);
  return name && `${kind} ${name}`;
}

function bucketRules(rule: Value): ExpiryRule[] {
  if (member(rule, 'status') === 'Disabled' || member(rule, 'enabled') === false) return [];
  const [filter] = listAt(rule, 'filter');
  const prefix = [rule, filter, listAt(filter, 'and')[0]].map((block) => textOf(block, 'prefix')).find(Boolean) ?? '';
  // One tag is written as a block, several as a map.
  const tags = listAt(filter, 'tag').map((tag) => ({ [String(member(tag, 'key'))]: member(tag, 'value') ?? '' }));
  const filters = [filter, tags, member(rule, 'tags')].flatMap((blocks) => filtersIn(blocks, ['prefix', 'tag']));
  const current = listAt(rule, 'expiration').flatMap((block): ExpiryRule[] => {
    const days = limitAt(block, 'days');
    const isSet = days !== undefined || member(block, 'days') === UNKNOWN || Boolean(member(block, 'date'));
    return isSet ? [{ deletes: 'objects', keeps: { days }, prefix, filters }] : [];
  });
  const old = listAt(rule, 'noncurrent_version_expiration').map((block): ExpiryRule => {
    const days = limitAt(block, 'noncurrent_days') ?? limitAt(block, 'days');
    return {
      deletes: 'old versions',
      keeps: { days, newest: limitAt(block, 'newer_noncurrent_versions') },
      prefix,
      filters,
    };
  });
  return [...current, ...old];
}

function imageRule(rule: Value): ExpiryRule[] {
  if (stringAt(rule, 'action', 'type') !== 'expire') return [];
  const selection = member(rule, 'selection');
  const limit = limitAt(selection, 'countNumber');
  const status = stringAt(selection, 'tagStatus');
  const filters = filtersIn(selection, [
    'countType',
    'countUnit',
    'countNumber',
    ...(status === 'any' ? ['tagStatus'] : []),
  ]);
  const keeps = stringAt(selection, 'countType') === 'imageCountMoreThan' ? { newest: limit } : { days: limit };
  return [{ deletes: 'images', keeps, prefix: '', filters }];
}

function timeToLive(block: Value): ExpiryRule[] {
  const filters = filtersIn(block, ['enabled']);
  return member(block, 'enabled') === true ? [{ deletes: 'expired items', keeps: {}, prefix: '', filters }] : [];
}
