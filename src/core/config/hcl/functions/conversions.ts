import { convert } from '../values/convert';
import { SENSITIVE } from '../values/marks';
import {
  ANY,
  BOOL,
  bool,
  fail,
  marked,
  NUMBER,
  STRING,
  summaryOf,
  unknown,
  type HclValue,
  type Type,
} from '../values/value';
import type { Functions, HclFunction } from './define';

function ofOne(run: (value: HclValue) => HclValue): HclFunction {
  return ([value, ...extra], { budget }) => {
    if (!value || extra.length > 0) fail('the number of arguments is wrong');
    budget.spend(summaryOf(value).size);
    return run(value);
  };
}

function to(type: Type): HclFunction {
  return ofOne((value) => convert(value, type));
}

export const CONVERSION_FUNCTIONS: Functions = {
  tobool: to(BOOL),
  tolist: to({ kind: 'list', element: ANY }),
  tomap: to({ kind: 'map', element: ANY }),
  tonumber: to(NUMBER),
  toset: to({ kind: 'set', element: ANY }),
  tostring: to(STRING),
  sensitive: ofOne((value) => marked(value, SENSITIVE)),
  // Whatever is computed from a secret stays one here, so our marks are more than Terraform's.
  nonsensitive: ofOne((value) =>
    value.marks?.sensitive === 'by-default' ? { ...value, marks: { ...value.marks, sensitive: undefined } } : value,
  ),
  issensitive: ofOne((value) =>
    value.marks?.sensitive || value.kind === 'unknown'
      ? unknown('it asks whether a value is sensitive', BOOL)
      : bool(false),
  ),
  // An ephemeral value is unknown here, since no plan holds it.
  ephemeralasnull: ofOne((value) => value),
};
