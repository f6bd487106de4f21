import { describe, expect, it } from 'vitest';
import { loadTiny } from '../../../test/support/tiny-encoder.js';
import { calibrate, crossValidate, evaluate, load, train } from '../../index.js';
import { meaningsOf } from '../data/label-names.js';

const encoder = await loadTiny();
const LABELS = ['card', 'parcel', 'refund'];
const FILLERS = 'the my not arrived where is lost money back good bad'.split(' ');

/** Each text has its label's word twice, among words that mean nothing. */
function examplesOf(count, first = 0) {
  return Array.from({ length: count }, (_, at) => {
    const row = first + at;
    const label = LABELS[row % 3];
    const [a, b, c] = [1, 11, 121].map((step) => FILLERS[Math.floor((row * 37) / step) % 11]);
    return { text: `${a} ${label} ${b} ${label} ${c}`, label };
  });
}

const examples = examplesOf(30);
const unseen = examplesOf(30, 501);
const pile = examplesOf(120, 100).map(({ text }) => ({ text }));
const model = await train(examples, { encoder });

describe('with an encoder', () => {
  it('is saved without the encoder, and opens only with that one', async () => {
    const bytes = model.toBytes();
    const copy = await load(bytes, { encoder });
    expect(copy.predict('lost card', { top: 3 })).toEqual(model.predict('lost card', { top: 3 }));
    expect(copy.toBytes()).toEqual(bytes);
    await expect(load(bytes)).rejects.toThrow(
      /needs an encoder from a folder \(digest \w+\)\. Pass that one as `encoder`/,
    );
    await expect(load(bytes, { encoder: await loadTiny({ seed: 2 }) })).rejects.toMatchObject({ code: 'mismatch' });
  });

  it('answers a text that has no known term, but not an empty one', () => {
    expect(model.predict('你好').abstained).toBeUndefined();
    expect(model.predict(' ?! ').abstained).toBe('no-evidence');
  });

  it('splits the margin exactly among the words', () => {
    const { bias, terms, margin } = model.explain('Is my PARCEL lost, 你好?');
    expect(terms.reduce((sum, { contribution }) => sum + contribution, bias)).toBeCloseTo(margin, 6);
    expect(terms[0].term).toBe('parcel');
  });

  it('never sees what `remove` takes out', async () => {
    const cleaned = await train(examples, { encoder, remove: 'secret\\w+' });
    expect(cleaned.predict('my card secretparcel')).toEqual(cleaned.predict('my card'));
  });

  it('finds strange texts unfamiliar', () => {
    const familiarityOf = (text) => model.predict(text, { familiarity: true }).familiarity;
    expect(familiarityOf('zq 17 xw')).toBeLessThan(0.05);
    expect(Math.max(...unseen.map(({ text }) => familiarityOf(text)))).toBeGreaterThan(0.5);
  });

  it('gives many labels to a text', async () => {
    const pairs = examples.map(({ text, label }, at) => ({
      text: `${text} ${unseen[(at + 1) % 30].text}`,
      labels: [label, LABELS[(at + 1) % 3]],
    }));
    const many = await train([...examples, ...pairs], { encoder });
    expect(many.predict(`${unseen[0].text} ${unseen[5].text}`).predictedLabels.sort()).toEqual(['card', 'refund']);
  });

  it('encodes each text once in cross-validation', async () => {
    const counting = (await loadTiny()).remembering();
    const { vectorsOf } = counting;
    const encoded = [];
    counting.vectorsOf = (texts) => {
      encoded.push(...texts);
      return vectorsOf.call(counting, texts);
    };
    await crossValidate(examples, { encoder: counting, folds: 2 });
    expect(encoded.sort()).toEqual([...new Set(examples.map(({ text }) => text)), ...LABELS].sort());
  });

  it.each([
    [{ encoder: {} }, 'must be a name'],
    [{ encoder, vectorColumn: 'v' }, 'takes the place of'],
    [{ distill: true }, 'needs an encoder'],
    [{ encoder, describe: { crad: 'a card' } }, 'names "crad"'],
    [{ encoder, distill: true }, 'learns from rows without labels'],
  ])('refuses options that cannot work, %#', async (options, message) => {
    await expect(train(examples, options)).rejects.toThrow(message);
  });
});

describe('with given vectors', () => {
  // The texts say nothing, so whatever is learned comes from the vectors.
  const rows = examples.map(({ label }, at) => ({
    text: `row ${at}`,
    label,
    vector: LABELS.map((other) => Number(other === label) + at / 100),
  }));

  it('learns from them, and needs them to predict', async () => {
    const trained = await load((await train(rows)).toBytes());
    expect(trained.estimate.accuracy).toBe(1);
    expect(trained.predict({ text: '', vector: Float32Array.of(0, 5, 0) }).predicted).toBe('parcel');
    expect((await evaluate(trained, rows)).accuracy).toBe(1);
    expect(() => trained.predict('row')).toThrow('the vector is missing');
    expect(() => trained.predict({ text: '', vector: [1, 2] })).toThrow('a list of 3 numbers, not 2');
  });

  it('cross-validates, also where some labels are wrong', async () => {
    const noisy = rows.with(0, { ...rows[0], label: 'refund' });
    expect(JSON.stringify(await crossValidate(noisy, { folds: 2 }))).toContain(`"accuracy":${29 / 30}`);
    await expect(crossValidate(rows, { vectorColumn: 'vector', distill: true })).rejects.toThrow('only `train` takes');
  });

  it('names the row whose vector is wrong', async () => {
    await expect(train(rows.with(4, { ...rows[4], vector: [1, Number.NaN, 0] }))).rejects.toMatchObject({
      code: 'bad-row',
      line: 5,
    });
  });
});

describe('without labels', () => {
  it('learns from names, and has no estimate until it is calibrated', async () => {
    const notes = [];
    const trained = await train(pile, { encoder, labels: LABELS, onNote: ({ message }) => notes.push(message) });
    const named = await load(trained.toBytes(), { encoder });
    expect(notes.join()).toContain('confidence is not calibrated');
    expect([named.estimate, named.open]).toEqual([undefined, false]);
    expect((await evaluate(named, unseen)).accuracy).toBeGreaterThan(0.9);
    expect((await calibrate(named, unseen, { precision: 0.8 })).estimate.documents).toBe(30);
  });

  it('only warns of one short name among others', async () => {
    const notes = [];
    const named = await train(pile, {
      encoder,
      labels: [...LABELS, 'w2'],
      onNote: ({ message }) => notes.push(message),
    });
    expect([named.labels.length, notes[0]]).toEqual([4, expect.stringContaining('"w2" would mean little')]);
  });

  it('takes descriptions in place of names', async () => {
    const described = await train(pile, { encoder, describe: { 1: 'card', 2: 'parcel', 3: 'refund' } });
    expect(described.predict('my parcel is the parcel').predicted).toBe('2');
  });

  it.each([
    [{ labels: LABELS, precision: 0.9 }, 'bagwise calibrate'],
    [{ labels: ['1', '2'] }, 'would mean little'],
    [{ labels: ['card'] }, 'at least two'],
    [{}, 'no labels in 120 rows'],
  ])('refuses %o', async (options, message) => {
    await expect(train(pile, { encoder, ...options })).rejects.toThrow(message);
  });

  it('reads names as words', () => {
    expect(meaningsOf(['card_lost', 'BookFlight', 'c12', '3', '体育', 'x'], ['x=a=b'])).toEqual([
      'card lost',
      'Book Flight',
      undefined,
      undefined,
      '体育',
      'a=b',
    ]);
  });
});

describe('distilling', () => {
  it('gives a plain model whose estimate rests on the labelled rows', async () => {
    const student = await load((await train([...examples, ...pile], { encoder, distill: true })).toBytes());
    expect(student.estimate.documents).toBe(30);
    expect(student.describe().documents).toBeGreaterThan(100);
    expect((await evaluate(student, unseen)).accuracy).toBe(1);
  });

  it("does not let a fold's labels reach its student through the pile", async () => {
    // The labels are arbitrary, and each labelled vector recurs in the pile under that row's own rare word. A teacher
    // that had seen a held-out row would pass its label on, and the estimate would be near 100%.
    const vectorOf = (at) => Array.from({ length: 40 }, (_, axis) => Number(axis === at));
    const wordOf = (at) => String.fromCodePoint(0x4e00 + at);
    const rows = Array.from({ length: 40 }, (_, at) => [
      { text: wordOf(at), vector: vectorOf(at), label: LABELS[at % 2] },
      ...['a', 'b', 'c'].map((other) => ({ text: `${wordOf(at)} ${other}`, vector: vectorOf(at) })),
    ]);
    const student = await train(rows.flat(), { vectorColumn: 'vector', distill: true });
    expect(student.estimate.accuracy).toBeLessThan(0.75);
  });

  it('works from names alone, without an estimate', async () => {
    const student = await load((await train(pile, { encoder, labels: LABELS, distill: true })).toBytes());
    expect(student.estimate).toBeUndefined();
    expect((await evaluate(student, unseen)).accuracy).toBeGreaterThan(0.9);
  });
});
