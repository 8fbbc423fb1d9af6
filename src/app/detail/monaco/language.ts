/** Highlights the texts of `core/view/sides.ts`: HCL, JSON and YAML, and heredocs by their names. */
import { languages } from 'monaco-editor/editor';

export const LANGUAGE = 'plansift';

type Rules = languages.IMonarchLanguageRule[];

const STRING = /"(?:[^"\\]|\\.)*"/;
const HEREDOC = /<<(JSON|YAML|XML|SHELL|PEM|TEXT)$/;

const data: Rules = [
  [/\((?:known after apply|sensitive value)\)/, 'placeholder'],
  [new RegExp(`${STRING.source}(?= ?[=:])`), 'key'],
  [STRING, 'string'],
  [/#.*/, 'comment'],
  [/(?:jsonencode|base64encode|base64gzip)(?=\()/, 'comment'],
  [/[\w./@-]+(?= =|:(?: |$))/, 'key'],
  [/(?:true|false|null)\b(?![\w./@-])/, 'constant'],
  [/-?\d[\d.eE+-]*(?![\w/@])/, 'constant'],
  [/[\w./@][\w./@-]*/, 'string'],
  [/[{}[\](),:=|-]/, 'delimiter'],
];

/** Any line but the heredoc's own ends it, so no value can change how the lines after it look. */
function heredoc(rules: Rules): Rules {
  return [
    [/^ *│/, 'bar'],
    [/^ *···.*/, 'comment'],
    [/^ *(?:JSON|YAML|XML|SHELL|PEM|TEXT)/, { token: 'comment', switchTo: '@root' }],
    [/⟨[^⟩]*⟩/, 'escape'],
    ...rules,
  ];
}

export function registerLanguage(): void {
  languages.register({ id: LANGUAGE });
  languages.setMonarchTokensProvider(LANGUAGE, {
    tokenizer: {
      root: [
        [/^ *···.*/, 'comment'],
        [/^( *│)(.*)/, ['bar', '']],
        [/^ *YAML\)*,?$/, 'comment'],
        [/<<YAML$/, { token: 'comment', switchTo: '@yamlOrDocument' }],
        [HEREDOC, { token: 'comment', switchTo: '@$1' }],
        ...data,
      ],
      // A parsed YAML document opens like a heredoc, but its lines have no bar.
      yamlOrDocument: [
        [/^ *···.*/, 'comment'],
        [/^ *│/, { token: '@rematch', switchTo: '@YAML' }],
        [/./, { token: '@rematch', switchTo: '@root' }],
      ],
      JSON: heredoc(data),
      YAML: heredoc(data),
      XML: heredoc([
        [/<!--.*?(?:-->|$)/, 'comment'],
        [/<[/?]?[\w:.-]+|[/?]?>/, 'constant'],
        [/"[^"]*"/, 'string'],
      ]),
      SHELL: heredoc([
        [/ #[^⟨]*/, 'comment'],
        [/"[^"⟨]*"|'[^'⟨]*'/, 'string'],
        [/\$\{?\w+\}?/, 'placeholder'],
        [/(?:if|then|else|elif|fi|for|while|do|done|case|esac|export|set)\b/, 'constant'],
        [/[\w-]+/, ''],
      ]),
      PEM: heredoc([[/-----[^-]+-----/, 'constant']]),
      TEXT: heredoc([]),
    },
  });
}
