import { Providers } from '../engine/provider';
import { aws } from './aws';
import { azure } from './azure';
import { cloudflare } from './cloudflare';
import { datadog } from './datadog';
import { github } from './github';
import { gitlab } from './gitlab';
import { google } from './google';
import { grafana } from './grafana';
import { kubernetes } from './kubernetes';
import { tfe } from './tfe';
import { utilities } from './utilities';

export const PROVIDERS = new Providers([
  aws,
  azure,
  cloudflare,
  datadog,
  github,
  gitlab,
  google,
  grafana,
  kubernetes,
  tfe,
  utilities,
]);
