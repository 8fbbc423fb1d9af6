/** The values of `--format`. Each loads its own code. */
import { inertJson } from '../core/report/inert';
import { linkLengthProblem } from '../core/report/link-length';
import { trimForSharing } from '../core/review/share';
import { withAccountsReplaced } from '../core/review/replace-accounts';
import type { Review } from '../core/model/review';
import { parseBaseUrl } from '../core/view/base-url';
import { NO_MARKS_WARNING } from '../core/view/wording';
import { misuse } from './arguments';
import { readSiteFile } from './site';
import { complain, wantsColour } from './terminal';

export interface FormatOptions {
  all: boolean;
  advice: boolean;
  baseUrl: string | undefined;
  unchangedAttributes: boolean;
  replaceAccounts: boolean;
}

type Format = (review: Review, options: FormatOptions) => Promise<string>;

const FORMATS = new Map<string, Format>(Object.entries({ text, json, markdown, html, link }));

/** Checks the options at once, before a large plan is read. */
export function formatterOf(name: string, options: FormatOptions): (review: Review) => Promise<string> {
  const format = FORMATS.get(name);
  const { baseUrl } = options;
  if (!format) throw misuse(`--format must be one of ${[...FORMATS.keys()].join(', ')}.`);
  if (name === 'link' && baseUrl === undefined)
    throw misuse('--format link needs --base-url URL, the address of the hosted app.');
  if (baseUrl !== undefined && !parseBaseUrl(baseUrl)) {
    throw misuse('--base-url must be a whole URL, such as https://example.com/plansift/.');
  }
  return (review) => format(options.replaceAccounts ? withAccountsReplaced(review) : review, options);
}

async function text(review: Review, options: FormatOptions): Promise<string> {
  const { textReport } = await import('../core/report/text');
  if (!wantsColour()) return textReport(review, options);
  const { red, yellow, green, dim, bold } = (await import('picocolors')).default.createColors(true);
  return textReport(review, {
    ...options,
    palette: { danger: red, warning: yellow, good: green, quiet: dim, strong: bold },
  });
}

async function json(review: Review): Promise<string> {
  return `${inertJson(review)}\n`;
}

async function markdown(review: Review, options: FormatOptions): Promise<string> {
  const { markdownReport } = await import('../core/report/markdown');
  return markdownReport(review, { ...options, link: options.baseUrl && (await linkTo(review, options)) });
}

/** A file has room for the noise, which then stays one key away. */
async function html(review: Review, options: FormatOptions): Promise<string> {
  const { htmlReport, withParts } = await import('../core/report/html');
  warnOfPlanText(review);
  return htmlReport(
    await withParts(String(await readSiteFile('report.html')), readSiteFile),
    shared(review, { ...options, all: true }),
  );
}

async function link(review: Review, options: FormatOptions): Promise<string> {
  const url = await linkTo(review, options);
  warnOfPlanText(review);
  const problem = linkLengthProblem(url);
  if (problem) complain(`${problem.message} \`--format html\` writes it.`);
  return `${url}\n`;
}

async function linkTo(review: Review, options: FormatOptions): Promise<string> {
  const { packLink } = await import('../core/report/link');
  return packLink(shared(review, options), options.baseUrl ?? '');
}

function shared(review: Review, { all, unchangedAttributes }: FormatOptions): Review {
  return trimForSharing(review, { noise: all, unchangedAttributes, replaceAccounts: false, without: [] });
}

function warnOfPlanText({ sources }: Review): void {
  if (sources.some(({ kind }) => kind === 'text')) complain(NO_MARKS_WARNING);
}
