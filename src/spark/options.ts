import { choice, text, toggle } from '../base/kinds.js';
import type { Declarations, Kind } from '../base/options.js';
import { LABEL_OPTIONS } from '../base/relabelling/rules.js';
import { READ_OPTIONS } from '../formats/options.js';

const FORMATS = ['jsonl', 'parquet'] as const;
export type SparkFormat = (typeof FORMATS)[number];

const settings: Kind<readonly string[], string[]> = {
  expects: 'KEY=VALUE',
  parse(given) {
    const all = [given].flat();
    return all.every((setting) => /^\w[^=]*=/.test(setting)) ? all : undefined;
  },
};

export const SPARK_OPTIONS = {
  master: { kind: text, argument: 'url', help: 'the cluster: spark://…, yarn, k8s://… (default: local[*])' },
  conf: { kind: settings, argument: 'key=value', repeatable: true, help: 'a Spark setting' },
  dryRun: { kind: toggle, default: false, help: 'print the SQL and the command that runs it, and start nothing' },
} as const satisfies Declarations;

const { textColumn, labelColumn, idColumn, labelSeparator, blank, repeats, split, skipBadRows } = READ_OPTIONS;

export const SPARK_READ_OPTIONS = {
  format: { kind: choice(FORMATS), argument: 'name', help: "jsonl or parquet (default: by the files' ending)" },
  textColumn,
  labelColumn,
  idColumn,
  labelSeparator,
  blank,
  repeats,
  ...LABEL_OPTIONS,
  split,
  skipBadRows,
} as const satisfies Declarations;

export const SPARK_OUTPUT_OPTIONS = {
  output: { kind: text, short: 'o', argument: 'folder', help: 'the folder to write: a path or a URI (required)' },
  to: { kind: choice(FORMATS), argument: 'form', help: "jsonl or parquet (default: by -o's ending, else the input's)" },
  overwrite: { kind: toggle, default: false, help: 'replace the output of an earlier job' },
  force: { kind: toggle, default: false, help: 'replace whatever is there, unless it is an input' },
} as const satisfies Declarations;
