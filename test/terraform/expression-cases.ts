/** Seeded expressions for every function and operator, and for the forms of the language. */
import fc from 'fast-check';

const PER_FORM = 14;

/** Each `@name` in a form is replaced by one of these. */
const POOLS: Record<string, string[]> = {
  text: [
    ...['""', '"a"', '"Hello, World"', '"  padded\\t\\n"', '"a,b,,c"', '"line\\r\\n\\n"', '"<a href=\\"x\\">&"', '"5"'],
    ...[
      '"straße é"',
      '"e\\u0301👩‍👩‍👧x"',
      '"snake_case-words o\'neil 1st"',
      '"a+b c/d?e=~*"',
      '"one\\ntwo\\n"',
      '12',
      'true',
    ],
  ],
  part: ['""', '"a"', '","', '"l"', '"He"', '"ld"', '" \\n"', '"é"'],
  int: ['0', '1', '2', '3', '-1', '-4', '7', '"2"'],
  small: ['0', '1', '2', '3'],
  number: [
    '0',
    '1',
    '3',
    '-7',
    '0.1',
    '2.5',
    '-0.75',
    '1e3',
    '1234567',
    '9007199254740993',
    '"4"',
    '0.00001',
    '1.5e21',
  ],
  bool: ['true', 'false', '"true"', '"false"'],
  list: [
    ...[
      '[]',
      '["b", "a", "b"]',
      'tolist(["x", "", "y"])',
      '[3, 1, 2]',
      '[1, "a", true]',
      '["a", null]',
      'toset(["q", "B", "é"])',
    ],
    ...['[[1, 2], [], [3, [4]]]', '[{ a = 1 }, { a = "x" }]', 'toset([10, 9, 1.5])', 'tolist([2, 3])', '["a"]'],
    ...['toset([{ b = 1, a = "z" }, { b = 20, a = "a" }, { b = 3, a = "a" }])', 'toset([["b"], ["a", "c"], []])'],
  ],
  strings: ['[]', '["b", "a", "b"]', 'tolist(["x", "", "a"])', 'toset(["q", "a", "10", "9"])', '[1, "a", "b"]'],
  bools: ['[]', '[true, "true"]', '[true, false]', '[false]', '[null, true]'],
  map: [
    ...[
      '{}',
      '{ a = 1, b = 2 }',
      '{ b = "x", a = true }',
      'tomap({ a = "p", c = "q" })',
      '{ a = null }',
      '{ "é" = 1, Z = 2, z = 3 }',
    ],
    ...['{ a = ["x", "y"], b = ["x"] }', '{ a = { n = 1 }, b = { m = "s" } }', 'tomap({ k = 1 })'],
  ],
  any: ['null', '@text', '@number', '@bool', '@list', '@map', 'tostring(null)'],
  key: ['"a"', '"b"', '"missing"'],
  cidr: [
    '"10.1.2.0/24"',
    '"172.16.5.9/12"',
    '"0.0.0.0/0"',
    '"010.0.0.0/30"',
    '"fd00:fd12:3456:7890::/56"',
    '"10.0.0.0"',
  ],
  time: [
    '"2018-01-02T23:12:01Z"',
    '"2024-02-29T00:05:09+05:30"',
    '"1999-12-31T12:00:00.75-08:00"',
    '"2023-02-30T00:00:00Z"',
  ],
  pattern: [
    '"[a-z]+"',
    '"(l+)(x)?"',
    '"(?P<first>\\\\w)(?P<rest>\\\\w*)"',
    '"l*"',
    '"(?i)^h"',
    '"[[:upper:]]|\\\\d"',
    '"("',
    '""',
    '"^.|.$"',
  ],
  verb: [
    ...[
      '%s',
      '%v',
      '%#v',
      '%q',
      '%d',
      '%05d',
      '%+d',
      '%-6d|',
      '%x',
      '%X',
      '%o',
      '%b',
      '%t',
      '%f',
      '%.2f',
      '%08.3f',
      '%e',
      '%.1E',
      '%g',
    ],
    ...['%.3g', '%8s', '%-8s|', '%.2s', '%[1]v %[1]v', '100%% %v', '%v %v', '%z', '%.3d', '%#x', '%12v'],
  ].map((verb) => `"${verb}"`),
  yaml: [
    ...[
      'a: 1\nb: [x, "y", 2.50]\n',
      '- yes\n- No\n- ~\n- n\n- text\n',
      'base: &b {x: 1}\nuse: *b\n',
      'a: &a {x: 1}\nb:\n  <<: *a\n  y: 2\n',
    ],
    ...[
      't: |\n  one\n  two\nf: >-\n  three\n  four\n',
      '1: 0x1F\nd: 2001-02-03\ns: !!str 5\n',
      "e:\nq: 'true'\nv: 1.2.3\nx: 1e3\n",
      '{"a": [null]}',
    ],
  ].map((yaml) => JSON.stringify(yaml)),
  long: ['join(" ", range(60))', '"${join("  ", range(50))} "', '"a\\n\\n b\\nc"', '" lead\\nx\\n"', '"tab\\t\\n"'],
  type: [
    'string',
    'number',
    'list(string)',
    'set(any)',
    'map(any)',
    'object({ a = string })',
    'list(object({ a = number }))',
  ],
};

const ONE_TEXT = `base64encode base64sha256 base64sha512 chomp lower md5 sha1 sha256 sha512 strrev title trimspace upper urlencode`;
const TWO_TEXTS = `endswith startswith strcontains trim trimprefix trimsuffix`;
const ONE_VALUE = `jsonencode length one tobool tolist tomap tonumber toset tostring yamlencode ephemeralasnull issensitive`;
const each = (names: string, form: (name: string) => string) => names.split(' ').map(form);

const FORMS = [
  ...each(ONE_TEXT, (name) => `${name}(@text)`),
  ...each(TWO_TEXTS, (name) => `${name}(@text, @part)`),
  ...each(ONE_VALUE, (name) => `${name}(@any)`),
  ...each('abs ceil floor signum', (name) => `${name}(@number)`),
  ...each('compact distinct flatten length one reverse sort sum tolist toset yamlencode', (name) => `${name}(@list)`),
  ...each('keys values transpose tomap yamlencode', (name) => `${name}(@map)`),
  ...each('concat coalescelist setproduct setunion', (name) => `${name}(@list, @list)`),
  ...each('concat setintersection setsubtract setunion zipmap', (name) => `${name}(@strings, @strings)`),
  ...each('+ - * / % < <= > >= == !=', (operator) => `@number ${operator} @number`),
  ...each('&& ||', (operator) => `@bool ${operator} !@bool`),
  ...[
    '@any == @any',
    '@list != @list',
    '-@number',
    '@int - @int * @int - @int',
    '@int < @int == @bool || @bool && @bool',
  ],
  ...[
    '@bool ? @any : @any',
    '@bool ? @list : @list',
    '@bool ? @map : @map',
    '@bool ? 1 : @bool ? 2 : 3',
    '@bool ? @text : @number',
  ],
  ...[
    '@list[@int]',
    '@map[@key]',
    '@map.a',
    '@any[*]',
    '@list[*].a',
    '@list.*.a',
    '@list[*][0]',
    '@list.*.a[0]',
    '@list.0',
  ],
  ...[
    '[for k, v in @list : [k, v]]',
    '{ for k, v in @map : upper(k) => v if k != "b" }',
    '{ for v in @strings : v => 1... }',
  ],
  ...[
    '{ for v in @strings : v => v }',
    '[for v in @any : v]',
    '{ (@text) = 1, a = 2, true = 3, 4 = 5 }',
    '"${@any}"',
    '"<${@any}>"',
  ],
  ...[
    '"a ${~ @text ~} b %{ if @bool } y %{~ else ~} n%{ endif }"',
    '"%{ for i, v in @strings }${i}=${v}, %{ endfor }"',
  ],
  ...[
    'alltrue(@bools)',
    'anytrue(@bools)',
    'chunklist(@list, @int)',
    'coalesce(@any, @any)',
    'coalesce(null, "", @text)',
  ],
  ...[
    'contains(@list, @any)',
    'contains(@strings, @key)',
    'element(@list, @int)',
    'index(@strings, @key)',
    'slice(@list, @small, @int)',
  ],
  ...[
    'lookup(@map, @key)',
    'lookup(@map, @key, @any)',
    'merge(@map, @map)',
    'merge(@map, null, @any)',
    'merge([@map, @map]...)',
  ],
  ...[
    'matchkeys(["i", "j", "k"], @strings, @strings)',
    'zipmap(["a", "b", "a"], @list)',
    'max(@number, @number)',
    'min(@list...)',
  ],
  ...[
    'pow(@int, @small)',
    'log(pow(2, @small), 2)',
    'parseint(@text, 16)',
    'parseint("-11", @int)',
    'range(@int)',
    'range(@int, @int, @number)',
  ],
  ...[
    'join(@part, @list)',
    'split(@part, @text)',
    'substr(@text, @int, @int)',
    'indent(@small, @text)',
    'replace(@text, @part, @part)',
  ],
  ...[
    'regex(@pattern, @text)',
    'regexall(@pattern, @text)',
    'replace(@text, "/${@pattern}/", "<$1|$${first}|$1x|$$|$0>")',
  ],
  ...[
    'format(@verb, @any)',
    'format(@verb, @int)',
    'format(@verb, @number)',
    'format(@verb, @text)',
    'formatlist("%s-%v", @strings, @any)',
  ],
  ...[
    'base64decode(@text)',
    'base64decode(base64encode(@text))',
    'jsondecode(@text)',
    'jsondecode(jsonencode(@any))',
    'yamldecode(@yaml)',
  ],
  ...[
    'yamlencode({ k = [@long, { deep = @long, list = [@list] }], z = @text })',
    'yamlencode(@long)',
    'yamldecode(yamlencode(@any))',
  ],
  ...['textencodebase64(@text, "UTF-16LE")', 'textdecodebase64(textencodebase64(@text, "ISO-8859-1"), "ISO-8859-1")'],
  ...[
    'uuidv5("dns", @text)',
    'uuidv5("743ac3c0-3bf7-4a5b-9e6c-59360447c757", @part)',
    'csvdecode("a,b\\n1,${@part}\\n\\n\\"x,\\"\\"y\\",2")',
  ],
  ...['basename("/a/${@part}/")', 'dirname("a/../${@part}/b")', 'cidrhost(@cidr, @int)', 'cidrnetmask(@cidr)'],
  ...[
    'cidrsubnet(@cidr, @small, @int)',
    'cidrsubnets(@cidr, 4, @small, 8, 4)',
    'timecmp(@time, @time)',
    'timeadd(@time, "${@int}h30.5m")',
  ],
  ...[`formatdate("EEEE, DD-MMM-YY hh:mm:ss ZZZ 'o''clock' H AA M D YYYY MMMM EEE aa Z ZZZZ ZZZZZ", @time)`],
  ...['can(@map.a)', 'try(@list[@int], @map.a, "none")', 'nonsensitive(sensitive(@any))', 'convert(@any, @type)'],
  ...['[for template in ["$${x}-%%{ if y }y%%{ endif }"] : templatestring(template, { x = @text, y = @bool })]'],
];

const WRITTEN = [
  '<<EOT\n  kept ${1 + 1}\n# no comment\n$${escaped} %%{ too } \\n\nEOT\n',
  '<<-EOT\n    a\n\n      b ${"c"}\n  \n    ${"d"}\n    EOT\n',
  '<<-EOT\n    a\n${"d"}\n    EOT\n',
  '<<-EOT\n    [\n    %{ for v in [1, 2] ~}\n      ${v},\n    %{ endfor ~}\n    ]\n  EOT\n',
  '<<-EOT\n    one\n    %{~ if true } two%{ else } three%{ endif }\n    %{~ for v in [1, 2] ~}\n\n    ${v}\n    %{~ endfor ~}\n  EOT\n',
  '<<EOT\nEOT\n',
  '<<EOT\n${[1][0]}\nEOT\n',
  '<<-EOT\r\n  a\r\n   ${"b"}\r\n  EOT\r\n',
  '"  "',
  '" ${"a"} // b /* c */ ${"d"} # e"',
  '"${"a"}/* c */${"b"}"',
  '"$$ $ % $$${x} \\u00e9 \\U0001F600 \\\\n"',
  '[1, /* two */ 2, # three\n 3,\n]',
  '{ a = 1\n b : 2, "c d" = { e = -1 }\n }',
  '[for k in ["x"] : {\n a = k\n (k) = true\n (upper(k)) = 2\n}]',
  '-[1, 2][1] + 10 % 4 * -3',
  '!{ a = true }.a',
  '[{ a = [{ b = 1 }, { b = 2 }] }][*].a[*].b',
  '1 / 3',
  '0.1 + 0.2',
  '2 / 3 * 3',
  'floor(0.29 * 100)',
  'tolist([]) == []',
  'toset([true, false, null])',
  'toset(["😀", "\\uFF5E", "z"])',
  'jsondecode("[1.50, 12345678901234567890123, \\"\\\\u00e9\\"]")',
  'core::upper("a")',
];

export function expressionCases(): string[] {
  const draws = fc.sample(fc.noBias(fc.nat()), { seed: 14, numRuns: 30_000 });
  const fill = (form: string): string =>
    form.replace(/@([a-z]+)/g, (_, name: string) => {
      const pool = POOLS[name]!;
      return fill(pool[draws.pop()! % pool.length]!);
    });
  return [...new Set([...WRITTEN, ...FORMS.flatMap((form) => Array.from({ length: PER_FORM }, () => fill(form)))])];
}

/** An expression that tells another's value and its kind of collection, or else that it fails. */
export function probe(expression: string): string {
  const kinds = ['list', 'set', 'map'].map(
    (kind) => `try(v == null ? false : v == to${kind}(v), false) ? "${kind} " : ""`,
  );
  return `try([for v in [(\n${expression}\n)] : join("", [${kinds.join(', ')}, jsonencode(v)])][0], "error")`;
}
