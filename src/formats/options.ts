import { choice, label, list, text, toggle } from '../base/kinds.js';
import type { Declarations, Given, Kind, Parsed } from '../base/options.js';
import { LABEL_OPTIONS } from '../base/relabelling/rules.js';
import { THREADS_OPTION } from '../base/source.js';

const FORMATS = [
  'jsonl',
  'json',
  'csv',
  'tsv',
  'fasttext',
  'lines',
  'labelled-lines',
  'intents',
  'xml',
  'reuters',
  'xlsx',
  'parquet',
  'mail',
  'mbox',
  'html',
  'pdf',
  'docx',
  'text',
] as const;

export type Format = (typeof FORMATS)[number];

const nameOrNumber: Kind<string | number, string> = {
  expects: 'a name, or a number that counts from 1',
  parse: (given) => (typeof given === 'number' ? String(given) : text.parse(given)),
};

/** A name may hold commas, so a value is split only by the reader, which knows the workbook's names. */
const sheets: Kind<string | number | readonly (string | number)[], string[]> = {
  expects: 'names, or numbers that count from 1',
  parse(given) {
    const all = [given].flat().map(nameOrNumber.parse);
    return all.length > 0 && all.every((name) => name !== undefined) ? all : undefined;
  },
};

/** A name may hold commas, so the list is split only by the reader, which knows the table's names. */
const labelColumns: Kind<string | number | readonly (string | number)[], string> = {
  expects: 'a name or a number that counts from 1, or several with commas between',
  isList: true,
  parse: (given) => sheets.parse(given)?.join(',').replaceAll(',\n', ','),
};

const PUNCTUATION = /^[!-/:-@[-`{-~]$/;

const delimiter: Kind<string, string> = {
  expects: 'one punctuation mark, or "tab"',
  parse: (given) => (['tab', '\\t', '\t'].includes(given) ? '\t' : PUNCTUATION.test(given) ? given : undefined),
};

const encoding: Kind<string, string> = {
  expects: 'the name of an encoding',
  parse: (given) =>
    text
      .parse(given)
      ?.toLowerCase()
      .replace(/^utf-?8(-sig)?$/, 'utf-8'),
};

const quote: Kind<string, string> = {
  expects: 'one punctuation mark, or "none"',
  parse: (given) => (given === 'none' || PUNCTUATION.test(given) ? given : undefined),
};

/** `LABEL=PATH` as its two parts. */
export function splitLabelledPath(given: string): { label: string | undefined; path: string } {
  const at = given.indexOf('=');
  return { label: at < 0 ? undefined : label.parse(given.slice(0, at)), path: given.slice(at + 1) };
}

const labelledPaths: Kind<string | readonly string[], string[]> = {
  expects: 'LABEL=PATH',
  parse(given) {
    const all = [given].flat();
    const parts = all.map((one) => splitLabelledPath(String(one)));
    return parts.every(({ label, path }) => label !== undefined && path !== '') ? all : undefined;
  },
};

export const READ_OPTIONS = {
  format: { kind: choice(FORMATS), argument: 'name', help: `${FORMATS.join(', ')} (default: by the file's ending)` },
  encoding: {
    kind: encoding,
    argument: 'name',
    help: 'of files without a byte-order mark, such as windows-1252 (default: utf-8)',
  },
  delimiter: { kind: delimiter, argument: 'mark', help: 'what separates cells: a punctuation mark, or "tab"' },
  quote: { kind: quote, argument: 'mark', help: 'what encloses a cell, or "none"' },
  header: { kind: toggle, negatable: true, help: "a table's first row names its columns" },
  sheet: { kind: sheets, argument: 'a,b', repeatable: true, help: "a workbook's sheets to read: names or numbers" },
  textColumn: { kind: list(nameOrNumber), argument: 'a,b', help: 'the columns that hold the text: names or numbers' },
  labelColumn: { kind: labelColumns, argument: 'a,b', help: 'the column that holds the label, or several that do' },
  idColumn: { kind: nameOrNumber, argument: 'column', help: 'the column that identifies a row' },
  labelSeparator: { kind: text, argument: 'text', help: 'what separates several labels in one cell' },
  labelsFrom: { kind: text, argument: 'file', help: 'a table that holds the labels, matched by id, else by order' },
  blank: {
    kind: choice(['unlabelled', 'none']),
    argument: 'meaning',
    help: 'unlabelled or none: what an empty label cell means, with many labels a text',
  },
  repeats: {
    kind: choice(['merge', 'keep']),
    argument: 'action',
    help: 'merge or keep: whether the rows of one text become one row with all their labels',
  },
  ...LABEL_OPTIONS,
  as: {
    kind: labelledPaths,
    argument: 'label=path',
    repeatable: true,
    help: 'read a file or folder, all under one label',
  },
  split: { kind: text, argument: 'name', help: 'the part of a data set to read, such as train or test' },
  skipBadRows: { kind: toggle, default: false, help: 'count malformed rows and go on' },
  ...THREADS_OPTION,
} as const satisfies Declarations;

/** How to read files. Every option is found from the file where it is left out. */
export type ReadOptions = Given<typeof READ_OPTIONS>;

export type ReadSettings = Parsed<typeof READ_OPTIONS>;
