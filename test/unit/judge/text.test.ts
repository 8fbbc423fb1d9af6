import { describe, expect, it } from 'vitest';
import { textFile } from '../../support/fixtures';
import { reviewOf } from '../../support/review';

const changeOf = async (type, body, heading = 'will be updated in-place') =>
  (await reviewOf(textFile(`  # ${type}.a ${heading}\n  ~ resource "${type}" "a" {${body}\n    }\n`))).changes[0];

describe('a set member that is removed and added again', () => {
  const origins = (path) => `
      - origin {
          - origin_id   = "a" -> null
          - origin_path = "/a" -> null
          - headers     = [] -> null
            # (2 unchanged attributes hidden)
        }
      + origin {
          + origin_id   = "a"
          + origin_path = "${path}"
            # (1 unchanged attribute hidden)
        }`;

  it.each([
    ['noise', '/a'],
    ['real', '/b'],
  ])('is %s whatever empty strings the text hides', async (verdict, path) => {
    expect((await changeOf('aws_cloudfront_distribution', origins(path))).verdict).toBe(verdict);
  });

  it('is real in drift, which hides more than empty strings', async () => {
    expect((await changeOf('aws_cloudfront_distribution', origins('/a'), 'has changed')).verdict).toBe('real');
  });
});

describe('a new sensitive mark', () => {
  const marked = (remark) => `
      ~ environment {
          ~ variables = {
              # Warning: this attribute value will be marked as sensitive and will not
              # display in UI output after applying this change.${remark}
              ~ "KEY" = (sensitive value)
            }
        }`;

  it.each([
    ['noise', ' The value is unchanged.'],
    ['real', ''],
  ])('is %s with the remark "%s"', async (verdict, remark) => {
    expect((await changeOf('aws_lambda_function', marked(remark))).verdict).toBe(verdict);
  });
});

describe("a CI log's masks", () => {
  it.each([
    ['a link', 'google_compute_router', '\n~ network = "//compute.googleapis.com/projects/***/x" -> "projects/***/x"'],
    [
      'a heredoc',
      'helm_release',
      `
      ~ values = [
          ~ <<-EOT
              - host: "***"
                port: 1
              + host: "***"
            EOT,
        ]`,
    ],
  ])('may hide a difference in %s', async (_, type, body) => {
    const change = await changeOf(type, body);
    expect(change.verdict).toBe('real');
    expect(change.remarks.join()).toContain('The log masks');
    expect((await changeOf(type, body.replaceAll('***', 'p'))).verdict).not.toBe('real');
  });
});
