import { listAt, type Value } from '../../base/json/value';
import {
  setting,
  textsIn,
  type Exposer,
  type Exposers,
  type Exposure,
  type ExposureKnowledge,
} from '../../engine/findings/exposure/types';

const EVERYONE = /^(\w+:)?all(Authenticated)?Users$/;
const MEMBERS = ['entity', 'role_entity', 'special_group', 'iam_member'];

function binding(values: Value): Exposure[] {
  const everyone = textsIn(values, ...MEMBERS).filter((name) => EVERYONE.test(name));
  // Anyone can get a Google account, so both names mean the same crowd.
  const roles = everyone.map((name) => textsIn(values, 'role')[0] ?? /^(\w+):/.exec(name)?.[1]);
  return roles.flatMap((role) => setting(true, 'grants a role to everyone', role));
}

function bindings(values: Value): Exposure[] {
  return [values, ...listAt(values, 'access')].flatMap(binding);
}

const bucketAcl: Exposer = { object: ['google_storage_bucket', 'bucket'], read: binding };
const dataset: Exposer = { object: ['google_bigquery_dataset', 'dataset_id'], read: bindings };

const objectAcl: Exposer = { object: ['object', 'bucket', 'object'], read: binding };

const EXPOSERS: Exposers = {
  google_storage_bucket_acl: bucketAcl,
  google_storage_bucket_access_control: bucketAcl,
  google_storage_default_object_acl: bucketAcl,
  google_storage_default_object_access_control: bucketAcl,
  google_storage_object_acl: objectAcl,
  google_storage_object_access_control: objectAcl,
  google_bigquery_dataset: dataset,
  google_bigquery_dataset_access: dataset,
};

export const exposure: ExposureKnowledge = { exposerOf: (type) => EXPOSERS[type] };
