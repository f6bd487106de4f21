// Reports on made-up data. Each is written once, when a test first asks for it, and serves both browsers.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll } from 'vitest';
import { jsonLines, workspace } from '../support/command.js';

const folder = mkdtempSync(join(tmpdir(), 'bagwise-'));
afterAll(() => rmSync(folder, { recursive: true }));
let written = 0;

/** A function that gives the URL of the report which the last of `commands` writes. */
function report(filesOf, ...commands) {
  let url: string | undefined;
  return () => {
    if (url !== undefined) return url;
    const files = Object.entries(filesOf()).map(([name, rows]) => [name, jsonLines(rows)]);
    const { output, path } = workspace(Object.fromEntries(files));
    for (const args of commands) output(args === commands.at(-1) ? [...args, '--report', 'r.html'] : args);
    const copy = join(folder, `${written++}.html`);
    writeFileSync(copy, readFileSync(path('r.html')));
    url = pathToFileURL(copy).href;
    return url;
  };
}

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const BAYES = ['--method', 'multinomial'];

export const LABELS = [
  ...times(76, (at) => `balance_not_updated_after_a_transfer_of_kind_${at + 10}`),
  'top_up_failed',
];
const taken = (count, truth, answer) =>
  times(count, (at) => ({
    label: LABELS[truth],
    text: `word${answer} word${answer} ${'and so on '.repeat(30)}note${truth}x${at}`,
  }));
const known = () => LABELS.flatMap((label, at) => times(2, (row) => ({ label, text: `word${at} row${row}` })));

/**
 * 77 long labels with 2,389 mistakes. Labels 0 and 1 are the worst pair only when both directions are added, and seven
 * other cells are each larger than either of theirs.
 */
export const manyLabels = report(
  () => ({
    'a.jsonl': known(),
    'test.jsonl': [
      ...LABELS.flatMap((_, at) => [0, 20, 21, 22, 23, 24, 25].flatMap((step) => taken(5, at, (at + step) % 77))),
      ...[taken(8, 0, 1), taken(8, 1, 0), ...times(7, (at) => taken(9, 2 * at + 2, 2 * at + 3))].flat(),
    ],
  }),
  ['train', 'a.jsonl', ...BAYES],
  ['test', 'model.bagwise', 'test.jsonl'],
);

export const HOSTILE = `</template></script><img src=x onerror="document.title='run'">'\x1b[2J\u202e`;
export const [CHINESE, ARABIC] = ['财经与股票市场的最新消息', 'أخبار الرياضة'];
export const AS_WRITTEN = 'ｗｏｒｄ1 ﬁne，word0½';
const SCRIPTS = [HOSTILE, CHINESE, ARABIC];

export const otherScripts = report(
  () => ({
    'a.jsonl': SCRIPTS.map((label, at) => ({ label, text: `word${at} <svg/onload=alert(${at})>` })),
    '<img src=x>.jsonl': [
      { label: HOSTILE, id: HOSTILE, text: `word1 ${AS_WRITTEN} word0 ${HOSTILE}` },
      { label: CHINESE, id: '2', text: `中国 ${'今天的市场很平静'.repeat(70)} word2 之后 ${'明天'.repeat(70)}` },
      { label: ARABIC, id: '3', text: 'word0 هذا خبر عن مباراة اليوم!' },
    ],
  }),
  ['train', 'a.jsonl', ...BAYES, '--token-pattern', '[^ ]+'],
  ['test', 'model.bagwise', '<img src=x>.jsonl'],
);

/** The more often a text has its word, the likelier that word is its own label's. */
const graded = () =>
  times(1200, (at) => {
    const [label, repeats] = [at % 2, 1 + (at % 5)];
    const isMisleading = Math.floor(at / 10) % (2 + repeats ** 3) === 0;
    return { label: 'ab'[label], text: `${`word${isMisleading ? 1 - label : label} `.repeat(repeats)}row${at}` };
  });

export const storedThreshold = report(
  () => ({ 'my data.jsonl': graded() }),
  ['train', 'my data.jsonl', ...BAYES, '--precision', '0.95'],
);

/** The surest half of the answers is no more accurate than the surest 98%. */
export const flatTop = report(() => {
  const bands = [
    [700, 3, 0.9995],
    [666, 2, 0.95],
    [27, 8, 0.6],
  ];
  const answers = bands.flatMap(([count, wrong, confidence]) =>
    times(count, (at) => ({ predicted: at < wrong ? 'b' : 'a', confidence })),
  );
  return { 'gold.jsonl': answers.map(() => ({ text: 'x', label: 'a' })), 'answers.jsonl': answers };
}, ['score', 'gold.jsonl', 'answers.jsonl']);

const METHODS = ['--method', 'multinomial,bernoulli,binary,complement'];
export const validation = report(
  () => ({ 'a.jsonl': graded().slice(0, 200) }),
  ['cv', 'a.jsonl', ...METHODS, '--folds', '2'],
);

/** Every point of every curve has the same accuracy, of two thirds. */
export const flatCurves = report(
  () => ({
    'a.jsonl': known(),
    'test.jsonl': LABELS.flatMap((_, at) => [...taken(2, at, at), ...taken(1, at, (at + 1) % 77)]),
  }),
  ['curve', 'a.jsonl', '--test', 'test.jsonl', '--at', 'all', '--method', 'multinomial,binary'],
);

/** The old model has `word1` the wrong way round, and the new one `word2`. */
export const comparison = report(
  () => {
    const rowsOf = (...labels) => labels.map((label, at) => ({ label, text: `word${at}` }));
    const [long] = LABELS;
    const test = [20, 12, 1, 5].flatMap((count, at) =>
      times(count, (row) => ({ label: at === 3 ? ARABIC : long, text: `word${at} row${row}` })),
    );
    return {
      'old.jsonl': rowsOf(long, ARABIC, long, ARABIC),
      'new.jsonl': rowsOf(long, long, ARABIC, ARABIC),
      'test.jsonl': test,
    };
  },
  ['train', 'old.jsonl', ...BAYES, '-o', 'old.bagwise'],
  ['train', 'new.jsonl', ...BAYES, '-o', 'new.bagwise'],
  ['compare', 'old.bagwise', 'new.bagwise', 'test.jsonl'],
);

/** Three rows in four have the first label, and one row in three is labelled. */
export const shares = report(
  () => ({
    'a.jsonl': times(240, (at) => {
      const kind = at % 4 === 0 ? 1 : 0;
      return {
        text: `word${kind} row${at}`,
        label: at % 3 === 0 ? [LABELS[0], HOSTILE][kind] : null,
        month: at < 120 ? 'May' : 'June',
      };
    }),
  }),
  ['shares', 'a.jsonl', ...BAYES, '--by', 'month'],
);

export const manyShares = report(
  () => ({
    'a.jsonl': [...known(), ...known().map(({ text }) => ({ text: `${text} more`, label: null }))].map((row, at) => ({
      ...row,
      month: at % 2 ? 'May' : 'June',
    })),
  }),
  ['shares', 'a.jsonl', ...BAYES, '--by', 'month'],
);
