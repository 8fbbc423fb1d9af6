import { describe, expect, it } from 'vitest';
import { corpusChecks, corpusFile } from '../../support/fixtures';
import { actionsOf, inputOf, noticeIds } from './support';

const raw = (instance, header = {}) =>
  JSON.stringify({
    version: 4,
    lineage: 'one',
    serial: 1,
    resources: [{ mode: 'managed', type: 'a_b', name: 'c', provider: 'provider["h/n/a"].east', instances: [instance] }],
    ...header,
  });
const shown = (values) =>
  JSON.stringify({
    format_version: '1.0',
    values: { root_module: { resources: [{ address: 'a_b.c', mode: 'managed', type: 'a_b', name: 'c', values }] } },
  });
const legacy = (attributes, key = 'a_b.c', path = ['root']) =>
  JSON.stringify({
    version: 3,
    serial: 1,
    modules: [{ path, resources: { [key]: { primary: { id: 'x', attributes } } } }],
  });
const resourceOf = (state) => inputOf(state).state[0];
const changed = (...states) => actionsOf(inputOf(...states).changes.filter(({ actions }) => actions[0] !== 'no-op'));

describe('a raw state', () => {
  it('has its addresses rebuilt as Terraform escapes them', () => {
    expect(resourceOf(raw({ index_key: 'a"\\\n\u001b\u00a0 ${x} é', attributes: {} }))).toMatchObject({
      address: 'a_b.c["a\\"\\\\\\n\\u001b\\u00a0 $${x} é"]',
      provider: 'a',
    });
  });

  it('unwraps a dynamic value once, and not a block that looks like one', () => {
    const inner = { type: 'number', value: 'v' };
    const attributes = {
      dynamic: { value: inner, type: ['object', { type: 'string', value: 'string' }] },
      parameter: [{ type: 'string', value: 'x' }],
    };
    expect(resourceOf(raw({ attributes })).values).toEqual({ dynamic: inner, parameter: attributes.parameter });
  });

  it('turns sensitive paths into a mask, covering a whole set for one member', () => {
    const name = (value) => ({ type: 'get_attr', value });
    const index = (value) => ({ type: 'index', value: { value, type: 'any' } });
    const attributes = JSON.parse('{"list":["a","b"],"set":[{"k":1}],"map":{"__proto__":"s"}}');
    const paths = [
      [name('list'), index(1)],
      [name('set'), index({ k: 1 })],
      [name('map'), index('__proto__')],
    ];
    expect(JSON.stringify(resourceOf(raw({ attributes, sensitive_attributes: paths })).sensitive)).toBe(
      '{"list":[false,true],"set":true,"map":{"__proto__":true}}',
    );
  });

  it('never carries private data', () => {
    expect(JSON.stringify(inputOf(raw({ attributes: {}, private: 'c2VjcmV0' })).state)).not.toContain('c2VjcmV0');
  });
});

describe('a state of version 3', () => {
  it('has its flat attributes expanded', () => {
    const flat = {
      'tags.%': '1',
      'tags.a.b': 'x',
      'rule.#': '2',
      'rule.90.port': '2',
      'rule.7.port': '1',
      'none.#': '0',
    };
    expect(resourceOf(legacy(flat, 'data.a_b.c.2', ['root', 'm']))).toMatchObject({
      address: 'module.m.data.a_b.c[2]',
      values: { id: 'x', tags: { 'a.b': 'x' }, rule: [{ port: '1' }, { port: '2' }], none: [] },
    });
  });

  it('equals its upgrade, whose scalars have types', () => {
    expect(
      changed(legacy({ on: 'true', n: '3' }), raw({ attributes: { id: 'x', on: true, n: 3, unset: null } })),
    ).toEqual([]);
    expect(changed(legacy({ n: '3' }), raw({ attributes: { id: 'x', n: 4 } }))).toEqual(['update a_b.c']);
  });
});

describe('two states', () => {
  const sameState = corpusChecks().filter(({ inputs }) => inputs.join() === 'after.show.json,after.tfstate');

  it.each(sameState)('finds no change between the layouts of $name', ({ paths }) => {
    expect(changed(...paths.map(corpusFile))).toEqual([]);
  });

  it('takes a new id for a replacement, and keeps unchanged resources', () => {
    const { changes } = inputOf(
      corpusFile('format-states/before.tfstate'),
      corpusFile('format-states/after.show.json'),
    );
    expect(actionsOf(changes)).toEqual(
      expect.arrayContaining([
        'delete+create random_id.replaced',
        'create random_pet.added',
        'delete random_pet.removed',
        'no-op terraform_data.new_dependency',
      ]),
    );
    expect(changes.find(({ name }) => name === 'tainted_later')).toMatchObject({ actions: ['update'], tainted: true });
  });

  it('tells null from a missing attribute only where the layout cannot have made the difference', () => {
    expect(changed(raw({ attributes: { block: [{}] } }), shown({ block: [{ added: null }], other: null }))).toEqual([]);
    expect(changed(shown({ map: {} }), shown({ map: { added: null } }))).toEqual(['update a_b.c']);
    expect(changed(raw({ attributes: { a: null } }), shown({ a: 1 }))).toEqual(['update a_b.c']);
    expect(changed(raw({ attributes: { a: 1 } }), shown({ a: null }))).toEqual(['update a_b.c']);
  });

  it('says when they are in the wrong order, or unrelated', () => {
    const state = (header) => raw({ attributes: {} }, header);
    expect(noticeIds(inputOf(state(), state({ serial: 2 })))).toEqual([]);
    expect(noticeIds(inputOf(state({ serial: 2 }), state()))).toEqual(['state-order']);
    expect(noticeIds(inputOf(state(), state({ lineage: 'two' })))).toEqual(['state-lineage']);
  });
});
