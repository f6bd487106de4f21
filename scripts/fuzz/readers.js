// A damaged file must give rows that can be written out again, or a BagwiseError that names the file.
import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';
import { unzipSync, zipSync } from 'fflate';
import { BagwiseError } from '../../src/base/errors.ts';
import { scorePairs } from '../../src/evaluate/score/score.ts';
import { Answers } from '../../src/labelling/session/answers.ts';
import { Journal } from '../../src/labelling/store/journal.ts';
import { train } from '../../src/learn/train.ts';
import { convert } from '../../src/node/files/convert.ts';
import { predictFiles } from '../../src/node/files/predict-files.ts';
import { openFiles } from '../../src/node/files/read.ts';
import { recipeOptionsOf } from '../../src/node/files/recipe-files.ts';
import { readPairs } from '../../src/node/files/score-files.ts';
import { mutated, mutatedJson } from './mutate.js';
import { SAMPLES, WORDS } from './samples.js';

const EXAMPLES = ['ham', 'spam'].map((label) => ({ text: `some ${label}`, label }));
const model = await train(EXAMPLES, { method: 'multinomial' });

const OPTIONS = [
  ...[{}, {}, {}, {}, {}, { skipBadRows: true }, { skipBadRows: true }, { header: false }, { header: true }],
  ...[
    { labelSeparator: ',' },
    { quote: 'none' },
    { encoding: 'windows-1252' },
    { textColumn: ['2'], labelColumn: '3' },
  ],
];

/** `predict` repeats a JSON input's very text, so all that holds for its lines is that they parse. */
function checkLines(text) {
  for (const line of Buffer.from(text).toString().split('\n').slice(0, -1)) JSON.parse(line);
}

function checkPrintableLines(text) {
  assert(!/[^\P{Cc}\n]/u.test(text), 'a control character is written as it is');
  checkLines(text);
}

async function useAsData(path, options, form) {
  const open = () => openFiles(path, { ...options, threads: 1 });
  await convert(open(), checkPrintableLines, {});
  await predictFiles(model, open(), { form, multiLabel: false }, form === 'jsonl' ? checkLines : () => {});
}

async function replay(path) {
  const journal = await Journal.open(path);
  await journal.close();
  new Answers(
    { given: new Map([[0, ['ham']]]), rowOf: (key) => Number(key) || undefined },
    journal.entries,
  ).labelCounts();
}

async function use(name, path, options, dice) {
  if (name.endsWith('.rules')) await train(EXAMPLES, await recipeOptionsOf({ method: 'binary', rules: path }));
  else if (name.endsWith('.journal')) await replay(path);
  else if (!name.startsWith('score')) await useAsData(path, options, dice.pick(['jsonl', 'jsonl', 'csv']));
  else await scorePairs(readPairs(path, dice.pick([undefined, undefined, path]), options), {});
}

/** A zip file's checksums would stop most damage at the door, so the damage goes inside. */
function mutatedInside(bytes, dice) {
  const parts = unzipSync(bytes);
  const name = dice.pick(Object.keys(parts));
  return zipSync({ ...parts, [name]: mutated(parts[name], dice, WORDS) }, { mtime: new Date(2020, 0, 1) });
}

function damaged(name, dice) {
  const sample = SAMPLES[name];
  if (/\.(xlsx|docx|zip)$/.test(name) && dice.below(4) > 0) return mutatedInside(sample, dice);
  // Damage to the bytes seldom leaves JSON well formed, and so seldom reaches what reads its layout.
  if (/\.(jsonl?|journal)$/.test(name) && dice.below(2) === 0) {
    const lines = name.endsWith('.json') ? [sample] : sample.trimEnd().split('\n');
    const at = dice.below(lines.length);
    const line = Buffer.from(lines[at]);
    return Buffer.from(`${lines.with(at, Buffer.from(mutatedJson(line, line, dice))).join('\n')}\n`);
  }
  return mutated(dice.below(40) === 0 ? gzipSync(sample) : sample, dice, WORDS);
}

export function readerCase(dice) {
  const name = dice.pick(Object.keys(SAMPLES));
  const options = dice.pick(OPTIONS);
  async function check(path) {
    try {
      await use(name, path, options, dice);
      return 'accepted';
    } catch (error) {
      if (!(error instanceof BagwiseError)) throw error;
      const isAboutAll = ['too-little-data', 'mismatch'].includes(error.code);
      assert(isAboutAll || error.message.includes(path), `no file is named: ${error.message}`);
      assert(error.message.length < 5000, `a message repeats too much: ${error.problem.slice(0, 30)}`);
      return 'refused';
    }
  }
  // Without its ending, a file is recognised by its content.
  return { name: dice.below(8) === 0 ? 'unnamed' : name, bytes: damaged(name, dice), check };
}
