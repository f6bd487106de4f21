// A damaged file must give the same rows, answers, warnings and errors on the fast path as through the readers.
import { compareReaders } from '../../test/support/fast-path.ts';
import { mutated } from './mutate.js';
import { SAMPLES, WORDS } from './samples.js';

const NAMES = ['a.csv', 'titled.csv', 'a.tsv', 'tabs.txt', 'fasttext.txt', 'a.jsonl', 'a.jsonl'];
const OPTIONS = [
  {},
  { skipBadRows: true },
  { skipBadRows: true },
  { skipBadRows: true, labelSeparator: ',' },
  { skipBadRows: true, quote: 'none' },
];
const FORMS = [undefined, undefined, 'labels', 'jsonl', 'csv', 'tsv'];
const ESCAPES = String.raw`\ud83d \ude00 \u00c9 \u0000 \\ \" \n "" "text":1, "best":"a", "a":[{"text":-1e3}],`.split(
  ' ',
);
const PIECES = [
  ...WORDS,
  ...[...ESCAPES, ...'Жé手，ﷺ😀\u0301\u0e48\u1161\u200d\u00a0\ufeff'].map((piece) => Buffer.from(piece)),
];

export function fastPathCase(dice) {
  const name = dice.pick(NAMES);
  const sample = Buffer.from(SAMPLES[name]);
  // The first row of each label goes to the readers, so the damage follows a sound copy of the rows.
  const rows = sample.subarray(sample.indexOf('\n', name === 'titled.csv' ? sample.indexOf('Queue') : 0) + 1);
  const edited = mutated(mutated(rows, dice, PIECES), dice, PIECES);
  // Bytes that are not UTF-8 stop the whole file, so most cases have them mended.
  const damaged = dice.below(8) === 0 ? edited : Buffer.from(edited.toString());
  const bytes = Buffer.concat([sample, damaged]);
  const how = {
    options: dice.pick(OPTIONS),
    form: dice.pick(FORMS),
    counts: dice.below(2) === 0,
    cuts: [0, dice.below(bytes.length)],
  };
  const check = async (path) => ((await compareReaders(path, how)).error === undefined ? 'accepted' : 'refused');
  return { name, bytes, check };
}
