/** A provider that Plansift has no table for, and a plan that reads differently with its schema. */
import { planFile, resource } from './plans';

export const SIGNING_SALT = 'pepper-and-more-pepper';

const block = {
  attributes: {
    id: { type: 'string', computed: true },
    salt: { type: 'string', optional: true, sensitive: true },
    peers: { nested_type: { nesting_mode: 'list', attributes: { host: { type: 'string' } } }, computed: true },
    odd: { type: ['object', { 'a key: with spaces': ['set', 'string'] }], optional: true },
  },
  block_types: { route: { nesting_mode: 'set', block: { attributes: { to: { type: 'string', optional: true } } } } },
};

export function schemaFile(resource_schemas = { acme_gateway: { block } }, provider = 'acme') {
  const schemas = {
    format_version: '1.0',
    provider_schemas: { [`example.com/vendor/${provider}`]: { resource_schemas } },
  };
  return { name: 'schema.json', bytes: new TextEncoder().encode(JSON.stringify(schemas)) };
}

const gateway = (name, before, after, unknown) =>
  resource(`acme_gateway.${name}`, { before: { id: name, ...before }, after: { id: name, ...after }, unknown });
const routes = (...targets) => ({ route: targets.map((to) => ({ to })) });

export const GATEWAYS = planFile(
  [
    gateway('reordered', routes('a', 'b'), routes('b', 'a')),
    gateway('rerouted', routes('a', 'b'), routes('b', 'c')),
    gateway('echo', { peers: [{ host: 'a' }] }, {}, { peers: true }),
    gateway('salted', { salt: 'old' }, { salt: SIGNING_SALT }),
  ],
  { relevant_attributes: [] },
);
