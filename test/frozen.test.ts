// Files of each format, with the predictions that they gave when they were saved. Users have files like these, so if
// this test fails, the code must change and not the files.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { load, train } from '../src/index.js';
import { METHODS } from '../src/model/model-data.js';
import { loadTiny } from './support/tiny-encoder.js';

const encoder = await loadTiny();
const FOLDER = new URL('frozen/', import.meta.url);
const contentOf = (name) => readFileSync(new URL(name, FOLDER));
const MODELS = readdirSync(FOLDER, { recursive: true }).filter((name) => name.endsWith('.bagwise'));
const isFormat2 = (name) => name.startsWith('format-2');

// Runtimes differ in the last digits of a logarithm.
const roughly = (_, value) => (typeof value === 'number' ? expect.closeTo(value, 5) : value);

/** Since 0.2.0, a withheld answer lists no labels, and `confidence` is the first label's probability. See the changelog. */
function consistent(prediction) {
  const predictedLabels = prediction.abstained ? [] : prediction.predictedLabels;
  const { probability } = prediction.top.find(({ label }) => label === (predictedLabels[0] ?? prediction.best));
  return { ...prediction, predictedLabels, confidence: probability };
}

it.each(MODELS)('%s predicts as it did', async (name) => {
  const model = await load(contentOf(name), { encoder });
  const lines = String(contentOf(name.replace('.bagwise', '.jsonl'))).trimEnd();
  for (const line of lines.split('\n')) {
    const [{ document }, { prediction }] = [JSON.parse(line), JSON.parse(line, roughly)];
    const expected = model.multiLabel && !isFormat2(name) ? consistent(prediction) : prediction;
    expect(model.predict(document, { top: 2, familiarity: 'familiarity' in prediction })).toEqual(expected);
  }
});

it('updates an open model of format 1, also with a model of today', async () => {
  const [bytes, example] = [contentOf('multinomial.bagwise'), { text: 'a parcel in the rain', label: 'weather' }];
  const [learner, merger] = [await load(bytes), await load(bytes)];
  learner.learn(example);
  merger.merge(await train([example, example, { text: 'sun', label: 'sky' }], { method: 'multinomial' }));
  merger.unlearn(example);
  merger.unlearn({ text: 'sun', label: 'sky' });
  expect(merger.toBytes()).toEqual(learner.toBytes());
  learner.unlearn(example);
  expect(learner.toBytes()).toEqual((await load(bytes)).toBytes());
});

it('says that a model of format 1 must be trained again for familiarity', async () => {
  const model = await load(contentOf('auto.bagwise'));
  for (const options of [{ familiarity: true }, { minFamiliarity: 0.05 }])
    expect(() => model.predict('my parcel', options)).toThrow(/familiarity. Train it again/);
});

it.each([1, 2])('has a file of every method in format %i', async (format) => {
  const names = MODELS.filter((name) => isFormat2(name) === (format === 2));
  const models = await Promise.all(names.map((name) => load(contentOf(name), { encoder })));
  expect(new Set(models.map(({ method }) => method))).toEqual(new Set(METHODS));
});
