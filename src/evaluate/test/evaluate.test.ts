import { describe, expect, it } from 'vitest';
import { train } from '../../learn/train.js';
import { score } from '../score/score.js';
import { evaluate, evaluateInDetail } from './evaluate.js';

const rowsOf = (...pairs) =>
  pairs.map(([labels, text]) => (Array.isArray(labels) ? { labels, text } : { label: labels, text }));
const TRAINING = rowsOf(['cat', 'purr meow'], ['cat', 'meow'], ['dog', 'woof bark'], ['cow', 'moo']);
const TEST = rowsOf(['cat', 'meow meow'], ['dog', 'woof woof'], ['dog', 'meow'], ['cow', 'zzz']);
const method = 'multinomial';

async function notesOf(model, examples, options = {}) {
  const notes = [];
  await evaluate(model, examples, { ...options, onNote: ({ message }) => notes.push(message) });
  return notes;
}

describe('evaluate', () => {
  it("is the score of the model's predictions", async () => {
    const model = await train(TRAINING, { method });
    const evaluation = await evaluate(model, TEST, { beta: 2 });
    expect(evaluation).toMatchObject({ accuracy: 0.5, answered: { coverage: 0.75, accuracy: 2 / 3 } });
    const predictions = TEST.map((row) => model.predict(row));
    expect(evaluation).toMatchObject(await score(TEST, predictions, { beta: 2 }));
    // Of the rows' probabilities of "dog", one dog's is the highest, and the other's is only above the cat's.
    expect(evaluation.labels[2]).toMatchObject({ label: 'dog', averagePrecision: (1 + 2 / 3) / 2, rocAuc: 0.75 });
  });

  it('takes a threshold, a label for rows that fit none, and a column to slice by', async () => {
    const model = await train(TRAINING, { method });
    const others = rowsOf(['other', 'zzz'], ['other', 'moo']);
    const rows = [...TEST, ...others].map((row, at) => ({ ...row, fields: { half: at < 3 ? 'first' : 'second' } }));
    expect(await evaluate(model, rows, { outside: 'other', by: 'half' })).toMatchObject({
      documents: 4,
      answered: { documents: 4, accuracy: 0.5 },
      outside: { documents: 2, refused: 0.5 },
      by: [
        { value: 'first', documents: 3 },
        { value: 'second', documents: 1, outside: { documents: 2 } },
      ],
    });
    expect((await evaluate(model, others, { outside: 'other', minConfidence: 0.9 })).outside.refused).toBe(1);
    await expect(evaluate(model, others)).rejects.toThrow('`outside: "other"`');
  });

  it('warns of the training data, in any order, and not of other data of its size', async () => {
    const model = await train(TRAINING, { method });
    expect(await notesOf(model, TRAINING.toReversed())).toEqual([expect.stringContaining('was trained on')]);
    expect(await notesOf(model, TRAINING.with(3, { label: 'cow', text: 'moo moo' }))).toEqual([]);
  });

  it('gives the figures of the rows that a final model was not trained on', async () => {
    const rows = ['cat', 'dog'].flatMap((label) =>
      [1, 2, 3].map((at) => ({ label, text: `${label} w${at} ${label}${at}` })),
    );
    const model = await train(rows, { method: 'svm' });
    const fresh = rowsOf(['cat', 'cat'], ['cat', 'dog']);
    const { unseen, ...ofFresh } = await evaluate(model, fresh);
    expect(unseen).toEqual(ofFresh);
    expect(await evaluate(model, [...rows, ...fresh])).toMatchObject({ accuracy: 7 / 8, unseen: ofFresh });
    expect(await notesOf(model, rows.slice(2))).toEqual([expect.stringContaining('training accuracy')]);
  });

  it('lists what it could not score fairly, and fails if the model has none of the labels', async () => {
    const model = await train(TRAINING, { method });
    expect(await notesOf(model, [...TEST, { text: 'meow' }, { label: 'hen', text: 'cluck' }])).toEqual([
      'skipped 1 row with no label.',
      expect.stringMatching(/lacks 1 label .*"hen"/),
    ]);
    await expect(evaluate(model, rowsOf(['hen', 'meow']))).rejects.toMatchObject({ code: 'mismatch' });
    await expect(evaluate(model, TEST, { labels: 'hen' })).rejects.toMatchObject({ code: 'mismatch' });
    await expect(evaluate(model, [])).rejects.toMatchObject({ code: 'too-little-data' });
    await expect(evaluate(TEST, model)).rejects.toMatchObject({ code: 'bad-option' });
  });

  it('applies the labels that the model was trained with, unless given others', async () => {
    const model = await train(TRAINING, { method, labels: 'cat,dog' });
    expect((await evaluate(model, TEST)).documents).toBe(3);
    expect((await evaluate(model, TEST, { labels: 'dog' })).documents).toBe(2);
  });

  it('scores sets of labels, and keeps rows whose labels were left out', async () => {
    const rows = rowsOf(
      [['cat', 'dog'], 'meow woof'],
      [['cat'], 'meow meow'],
      [['dog'], 'woof woof'],
      [[], 'hush hush'],
    );
    const model = await train(rows, { method });
    expect(await evaluate(model, rows)).toMatchObject({ accuracy: 1, precisionAt1: 0.75, micro: { tp: 4, fp: 0 } });
    expect(await evaluate(model, rows, { labels: 'dog' })).toMatchObject({
      documents: 4,
      precisionAt1: 0.5,
      labels: [{ label: 'dog', tp: 2, tn: 2 }],
    });
  });

  it('keeps the surest few mistakes of each kind', async () => {
    const model = await train(TRAINING, { method });
    const wrong = Array.from({ length: 4500 }, (_, at) => ({ label: 'dog', text: at === 7 ? 'meow meow' : 'meow' }));
    const { mistakes } = await evaluateInDetail(
      model,
      [...wrong, { label: 'cow', text: 'woof' }],
      {},
      { mistakes: true },
    );
    expect(mistakes.map(({ id }) => id)).toEqual(['8', '1', '2', '3', '4', '4501']);
    expect(mistakes[0]).toEqual({
      id: '8',
      text: 'meow meow',
      truth: ['dog'],
      answer: ['cat'],
      confidence: model.predict('meow meow').confidence,
    });
  });
});
