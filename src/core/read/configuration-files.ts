/** A folder of plans often holds the configuration too, and a plan may be named like it: `prod.tf.json`, `plan.tf`. */
import { decodeText } from '../base/decode';

const NAMED_LIKE_CONFIGURATION = /\.(?:tf|tofu|tfvars|hcl|tftpl)(?:\.json)?$/i;

/** Whether the name alone shows that the file is configuration. */
export function isSurelyConfiguration(name: string): boolean {
  return NAMED_LIKE_CONFIGURATION.test(name) && !/\.json$|plan/i.test(name);
}

/** For a file in which no plan was found. One that should be JSON and is not may be what a failed `show` left. */
export function isConfiguration(name: string, bytes: Uint8Array): boolean {
  const isObject = /^\s*\{/.test(decodeText(bytes.subarray(0, 200)));
  return NAMED_LIKE_CONFIGURATION.test(name) && isObject === /\.json$/i.test(name);
}
