/** All that the engine knows of a cloud or service. Each folder of `providers/` has one. */
import { oncePerText } from '../base/collections';
import type { OptionalTable } from '../base/tables';
import type { ByResourceType } from '../model/by-resource-type';
import type { Input } from '../model/input';
import type { AccessDomain } from './access/domain';
import type { GrantsOf } from './access/resource-grants';
import type { DataSourceKnowledge } from './causes/types';
import { generalChecks, type FindingCheck } from './findings';
import type { DataStores } from './findings/data-loss/stores';
import type { ExposureKnowledge } from './findings/exposure/types';
import { generalUncertainties, type UncertaintyCheck } from './findings/uncertainties';
import type { PolicyJudge } from './judge/context';
import { FALLBACK_RULES, GENERAL_RULES } from './rules';
import type { NoiseKnowledge, Rule } from './rules/rule';
import type { SchemaTables } from './schema/load';
import type { SecretKnowledge } from './secrets/knowledge';

export interface Provider {
  /** Its resource types begin with one of these and an underscore. */
  typePrefixes: string[];
  /** By the name of a Terraform provider: the NAME of the `public/tables/schema-NAME.json` that describes it. */
  schemas?: Record<string, string>;
  tables?: OptionalTable<Input, unknown>[];
  /** Rules of its own. They are asked after the general ones, about every resource. */
  rules?: Rule[];
  noise?: NoiseKnowledge;
  dataSources?: DataSourceKnowledge;
  secrets?: SecretKnowledge;
  /** Asked about every string, since a policy can stand in any resource or output. */
  judgePolicy?: PolicyJudge;
  /** Asked about each of its real changes, for access that no policy's text shows. */
  grants?: GrantsOf;
  access?: AccessDomain[];
  dataStores?: DataStores;
  exposure?: ExposureKnowledge;
  findings?: FindingCheck[];
  uncertainties?: UncertaintyCheck;
}

/** The providers together, in the form in which each stage takes them. */
export class Providers {
  readonly rules: Rule[];
  readonly schemas: SchemaTables;
  readonly findingChecks: FindingCheck[];
  readonly uncertaintyChecks: UncertaintyCheck[];

  constructor(readonly all: Provider[]) {
    this.rules = [...GENERAL_RULES, ...all.flatMap(({ rules = [] }) => rules), ...FALLBACK_RULES];
    this.schemas = new Map(all.flatMap(({ schemas = {} }) => Object.entries(schemas)));
    this.uncertaintyChecks = [
      generalUncertainties(this.part('dataStores'), this.part('exposure')),
      ...this.part('uncertainties').all,
    ];
    this.findingChecks = [
      ...generalChecks(this.part('dataStores'), this.part('exposure')),
      ...this.part('findings').all.flat(),
    ];
  }

  /** One part of each provider that has it. */
  part<Name extends keyof Provider>(name: Name): ByResourceType<NonNullable<Provider[Name]>> {
    const byPrefix = new Map(this.all.flatMap((each) => each.typePrefixes.map((prefix) => [prefix, each[name]])));
    return {
      all: this.all.map((provider) => provider[name]).filter((part) => part != null),
      of: (type) => byPrefix.get(prefixOf(type)) ?? undefined,
    };
  }
}

const prefixOf = oncePerText((type) => type.slice(0, Math.max(type.indexOf('_'), 0)));
