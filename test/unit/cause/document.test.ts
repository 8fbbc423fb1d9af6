import { describe, expect, it } from 'vitest';
import { renderDocument } from '../../../src/core/providers/aws/documents/render';
import { UNKNOWN } from '../../../src/core/base/json/placeholder';
import { policy } from '../../support/plans';

const statementOf = (block) => renderDocument({ statement: [block] }).policy.Statement[0];
const sourced = (statement) => renderDocument({ source_policy_documents: [policy(statement)] }).policy.Statement[0];

describe('the block’s own statements', () => {
  it('fills in defaults, and leaves out what is empty', () => {
    const statement = [{ sid: '', effect: null, actions: ['a:B'], resources: [], principals: [], condition: [] }];
    expect(JSON.stringify(renderDocument({ policy_id: 'x', version: null, statement }).policy)).toBe(
      '{"Version":"2012-10-17","Id":"x","Statement":[{"Effect":"Allow","Action":"a:B"}]}',
    );
    expect(renderDocument({ statement: [] }).policy).toEqual({ Version: '2012-10-17' });
  });

  it('writes sets descending, without touching the plan', () => {
    const actions = ['a:A', 'a:B'];
    expect(statementOf({ actions }).Action).toEqual(['a:B', 'a:A']);
    expect(actions).toEqual(['a:A', 'a:B']);
  });

  it('turns &{ into ${ in resources, identifiers and values only', () => {
    const condition = [{ test: 'StringLike', variable: '&{k}', values: ['&{v}'] }];
    const principals = [{ type: 'AWS', identifiers: ['&{p}'] }];
    expect(statementOf({ actions: ['&{a}'], not_resources: ['&{r}&{s}'], principals, condition })).toEqual({
      Effect: 'Allow',
      Action: '&{a}',
      NotResource: '${r}${s}',
      Principal: { AWS: '${p}' },
      Condition: { StringLike: { '&{k}': '${v}' } },
    });
  });

  it.each([
    [[['*', ['*']]], '*'],
    [[['AWS', ['*']]], { AWS: '*' }],
    [[['Service', []]], { Service: [] }],
    [
      [
        ['AWS', ['1']],
        ['AWS', []],
      ],
      { AWS: ['1'] },
    ],
  ])('renders the principals %j', (blocks, expected) => {
    const principals = blocks.map(([type, identifiers]) => ({ type, identifiers }));
    expect(statementOf({ principals }).Principal).toEqual(expected);
  });

  it('joins conditions with the same test and variable, whatever their names', () => {
    const condition = ['b', 'a'].map((value) => ({ test: '__proto__', variable: 'constructor', values: [value] }));
    expect(JSON.stringify(statementOf({ condition }).Condition)).toBe('{"__proto__":{"constructor":["b","a"]}}');
  });

  it.each([
    [{ actions: [UNKNOWN, 'a:A'] }, { Action: ['a:A', UNKNOWN] }],
    [{ resources: UNKNOWN }, { Resource: UNKNOWN }],
    [{ effect: UNKNOWN }, { Effect: UNKNOWN }],
    [{ condition: UNKNOWN }, { Condition: UNKNOWN }],
    [{ condition: [{ test: UNKNOWN, variable: 'k', values: [] }] }, { Condition: UNKNOWN }],
    [{ principals: UNKNOWN }, { Principal: UNKNOWN }],
    [{ principals: [{ type: 'AWS', identifiers: UNKNOWN }] }, { Principal: { AWS: UNKNOWN } }],
  ])('keeps an unknown part in place (%#)', (block, expected) => {
    expect(statementOf(block)).toMatchObject(expected);
  });
});

describe('sources and overrides', () => {
  it('replaces by Sid in place, and appends the rest', () => {
    const { policy: merged } = renderDocument({
      source_policy_documents: [policy({ Sid: 'A', Action: 'source' }, { Sid: 'B', Action: 'source' }), null],
      statement: [{ sid: 'B', actions: ['own'] }, { actions: ['own'] }],
      override_policy_documents: [policy({ Sid: 'A', Action: 'first' }), policy({ Sid: 'A', Action: 'last' })],
    });
    expect(merged.Statement.map(({ Sid, Action }) => [Sid, Action])).toEqual([
      ['A', 'last'],
      ['B', 'own'],
      [undefined, 'own'],
    ]);
  });

  it('loses what the provider loses', () => {
    const Condition = { Bool: { a: true }, NumericLessThan: { b: 10 } };
    expect(sourced({ effect: 'Deny', Comment: 'x', Principal: 'anyone', Resource: '&{x}', Condition })).toEqual({
      Effect: 'Deny',
      Resource: '&{x}',
      Principal: '*',
      Condition: { Bool: { a: 'true' } },
    });
  });

  it.each(['statement', 'source_policy_documents', 'override_policy_documents'])('marks an unknown %s', (name) => {
    expect(renderDocument({ [name]: UNKNOWN }).policy.Statement).toEqual([UNKNOWN]);
  });

  it.each([
    [{ statement: [{ sid: 'A' }, { sid: 'A' }] }, /same Sid/],
    [{ source_policy_documents: [policy({ Sid: 'A' }), policy({ Sid: 'A' })] }, /same Sid/],
    [{ version: '2008-10-17', statement: [{ resources: ['&{x}'] }] }, /2008/],
    [{ override_policy_documents: ['{'] }, /not a JSON object/],
    [{ source_policy_documents: [policy({ Condition: { Bool: { a: [true] } } })] }, /strings/],
    [null, /not in the plan/],
  ])('names what the provider would refuse (%#)', (args, message) => {
    expect(renderDocument(args).fault).toMatch(message);
  });
});
