/** Roles and bindings, from a typed resource or a manifest, in one form. */
import { parseAllDocuments } from 'yaml';
import { isPlaceholder, isText, UNKNOWN } from '../../../base/json/placeholder';
import { equalValues, member, type Value } from '../../../base/json/value';
import type { Fields } from '../../../engine/access/pools/fields';
import { isApplied } from '../../../engine/access/pools/inventory';

export const TYPES = /^(kubernetes_((cluster_)?role(_binding)?(_v1)?|manifest)|kubectl_manifest)$/;

const KINDS = ['Role', 'ClusterRole', 'RoleBinding', 'ClusterRoleBinding'] as const;

export class RbacObject {
  constructor(
    readonly kind: (typeof KINDS)[number],
    readonly fields: Fields,
    /** A typed resource spells `apiGroups` as `api_groups`, and `rules` as `rule`. */
    readonly isTyped: boolean,
    private readonly namespaceOverride?: string,
  ) {}

  /** The attribute for a field of the API. */
  name(field: string): string {
    if (!this.isTyped) return field;
    return field
      .replace(/^(rule|subject)s$/, '$1')
      .replace('URL', 'Url')
      .replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  }

  get metadata(): Fields {
    return this.fields.block('metadata');
  }

  /** Nothing for an object of the whole cluster. */
  get namespace(): string | undefined {
    return this.kind.startsWith('Cluster')
      ? undefined
      : (this.namespaceOverride ?? this.metadata.text('namespace') ?? 'default');
  }
}

/** `unread` where it may hold a role or a binding that the input does not show. */
export function objectsIn(fields: Fields): RbacObject[] | 'unread' {
  const { type } = fields.resource.instance;
  if (!type.endsWith('_manifest')) {
    const kind = `${type.includes('cluster') ? 'Cluster' : ''}Role${type.includes('binding') ? 'Binding' : ''}`;
    return KINDS.filter((each) => each === kind).map((each) => new RbacObject(each, fields, true));
  }
  const isYaml = type === 'kubectl_manifest';
  const manifests = (isYaml ? yamlManifests(fields) : [fields.block(liveAttribute(fields))]).flatMap(itemsOf);
  const objects: RbacObject[] = [];
  for (const manifest of manifests) {
    const text = manifest.text('kind');
    const kind = KINDS.find((each) => each === (isPlaceholder(text) && isYaml ? fields.text('kind') : text));
    if (isPlaceholder(text) && (kind || !(isYaml && fields.known('kind')))) {
      if (mayBeRbac(manifest)) return 'unread';
    } else if (kind && !isOfOtherGroup(manifest)) {
      objects.push(new RbacObject(kind, manifest, false, isYaml ? fields.text('override_namespace') : undefined));
    }
  }
  return objects;
}

/** Plan text hides the kind of a manifest that is updated, but shows the fields that change. */
function mayBeRbac({ values }: Fields): boolean {
  return (
    isPlaceholder(values) ||
    member(values, 'kind') !== undefined ||
    ['rules', 'subjects', 'roleRef', 'aggregationRule'].some((name) => member(values, name) !== undefined)
  );
}

function isOfOtherGroup(manifest: Fields): boolean {
  return !/^(rbac\.authorization\.k8s\.io\/|$)/.test(manifest.known('apiVersion') ?? '');
}

/** `manifest` is what the configuration says, and `object` what the cluster has: partly unknown after a plan. */
function liveAttribute(fields: Fields): string {
  const isToCome = fields.inventory.period === 'plan' && fields.side === 'after' && isApplied(fields.resource);
  const isLiveShown = !isToCome && fields.inventory.isComplete && fields.block('object').known('kind') !== undefined;
  return isLiveShown ? 'object' : 'manifest';
}

function itemsOf(manifest: Fields): Fields[] {
  return manifest.known('kind')?.endsWith('List') ? manifest.blocks('items') : [manifest];
}

/** `yaml_body` is always marked sensitive. `yaml_body_parsed` is the provider's copy without the fields that are. */
function yamlManifests(fields: Fields): Fields[] {
  const [body, shown] = [member(fields.values, 'yaml_body'), fields.text('yaml_body_parsed')];
  const text = body === UNKNOWN || isText(body) ? body : (shown ?? fields.text('yaml_body'));
  if (!isText(text)) return [fields.nested('yaml_body_parsed', text ?? null)];
  if (!/Role|\\/.test(text)) return [];
  const documents = documentsIn(text);
  const isShown = text === shown || (isText(shown) && equalValues(documents, documentsIn(shown)));
  return documents.map((document) => fields.nested(isShown ? 'yaml_body_parsed' : 'yaml_body', document));
}

/** The provider keeps only a digest of what the cluster has, which changes once someone edits the object there. */
export function differsUnseen({ fields: { resource, inventory } }: RbacObject): boolean {
  const differs = (name: string): boolean => !equalValues(member(resource.before, name), member(resource.after, name));
  const isEdited = differs('yaml_incluster') || (inventory.period === 'drift' && differs('live_manifest_incluster'));
  return resource.change?.action === 'update' && isEdited && !differs('yaml_body') && !differs('yaml_body_parsed');
}

function documentsIn(text: string): Value[] {
  try {
    const documents = parseAllDocuments(text, { merge: true, logLevel: 'silent' });
    return documents.map((document) =>
      document.errors.length > 0 ? UNKNOWN : (JSON.parse(JSON.stringify(document.toJS())) as Value),
    );
  } catch {
    // Too many aliases, or one that refers to itself.
    return [UNKNOWN];
  }
}
