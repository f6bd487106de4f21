// Holds the fast path equal to the readers, for the property tests and the fuzzer.

import assert from 'node:assert/strict';
import { BagwiseError } from '../../src/base/errors.js';
import { WarningTally } from '../../src/formats/pipeline/parse-warnings.js';
import { countJob } from '../../src/learn/bayes/count.js';
import { train } from '../../src/learn/train.js';
import { answerer } from '../../src/node/files/predict-job.js';
import { openFiles } from '../../src/node/files/read.js';
import { overBlocks } from '../../src/node/threads/over-blocks.js';
import { FOLDED } from '../../src/text/vocabulary/bag.js';
import { termAt } from '../../src/text/vocabulary/term-list.js';
import { createVocabulary } from '../../src/text/vocabulary/vocabulary.js';

const EXAMPLES = [
  { text: 'a b é я 手 "', label: 'x' },
  { text: 'b c', label: 'y, or z' },
];
// With pairs and symbols, the terms show every character of a text that is not white space, and their order.
const model = await train(EXAMPLES, { method: 'multinomial', ngrams: '1-2', symbols: true });

/** The two blocks that the file would give if a chunk ended after `cut` bytes. */
function cutBlock(block, cut) {
  if (block.kind !== 'bytes' || block.records.lead.length > 0) return [block];
  const { bytes, spans, firstLine } = block.records;
  const lineFeedOf = (at) => spans[at + 1] + (bytes[spans[at + 1]] === 0x0d ? 1 : 0);
  let at = 0;
  while (at < spans.length && lineFeedOf(at) < cut) at += 3;
  const before = { ...block.records, bytes: bytes.subarray(0, cut), spans: spans.slice(0, at) };
  const moved = spans.slice(at).map((value, place) => (place % 3 === 2 ? value : value - cut));
  const after = { lead: bytes.subarray(spans[at] ?? cut, cut), bytes: bytes.subarray(cut), spans: moved, firstLine };
  return [
    { ...block, records: before },
    { ...block, records: after, firstRow: block.firstRow + at / 3 },
  ];
}

/** A runner that gives all that a job can see of each row. */
function describer() {
  const vocabulary = createVocabulary(model.classifier.analyser);
  function describe(row) {
    const { size, ids, counts } = vocabulary.bagOf(row);
    const terms = Array.from({ length: size }, (_, at) => [termAt(vocabulary.terms(), ids[at]), counts[at]]);
    const { id, text, labels, unjudged, file, line, isBad } = row;
    return { id, text, labels, unjudged, file, line, isBad, terms };
  }
  return { step: (rows) => `${rows.map((row) => `${JSON.stringify(describe(row))}\n`).join('')}` };
}

async function counter() {
  const runner = await countJob.start({ text: model.data.text, allowsManyLabels: true });
  return Object.fromEntries(['step', 'stepFolded', 'finish'].map((name) => [name, runner[name].bind(runner)]));
}

async function outcomeOf(path, { options = {}, form, counts, cuts = [0] }, takesFoldedText) {
  const needs = form
    ? { labels: 'unused', fields: false, everyRow: true, own: form !== 'labels' }
    : { labels: 'required', fields: false };
  const outcome = { output: '', notes: [], error: undefined, foldedRows: 0 };
  try {
    const { first, blocks } = await openFiles(path, options).begin(needs);
    const layout = first?.layout ?? { names: [] };
    const own = form ? answerer(model, { form, layout, top: 1 }) : await (counts ? counter : describer)();
    function step(rows) {
      outcome.foldedRows += rows.filter((row) => row[FOLDED]).length;
      return own.step(rows);
    }
    function stepFolded(block) {
      outcome.foldedRows += block.records.filter((label, at) => at % 3 === 0 && label >= 0).length;
      return own.stepFolded(block);
    }
    const job = overBlocks({
      start: () => ({ ...own, step, stepFolded: own.stepFolded && stepFolded, takesFoldedText }),
    });
    const runner = await job.start({ needs, skipBadRows: options.skipBadRows });
    const tally = new WarningTally();
    for await (const block of blocks) {
      for (const part of cuts.flatMap((cut) => cutBlock(block, cut))) {
        const { output, warnings } = await runner.step(part);
        outcome.output += Buffer.from(output ?? '').toString();
        tally.add(warnings);
      }
    }
    outcome.summary = own.finish?.();
    tally.report({ onNote: ({ message }) => outcome.notes.push(message) });
  } catch (error) {
    if (!(error instanceof BagwiseError)) throw error;
    outcome.error = error.message;
  }
  return outcome;
}

/**
 * Reads a file both ways, and throws if anything differs: in the rows, with `counts` in what `train` counts of them, or
 * with a `form` in what `predict` writes.
 * Its rows are read once for each of `cuts`. Returns the outcome, with the number of rows that took the fast path.
 */
export async function compareReaders(path, how) {
  const [fast, plain] = [await outcomeOf(path, how, true), await outcomeOf(path, how, false)];
  assert.deepEqual({ ...fast, foldedRows: 0 }, plain);
  return fast;
}
