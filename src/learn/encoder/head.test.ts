import { describe, expect, it } from 'vitest';
import { fitHead, scoreRows } from './head.js';
import { headFromNames } from './names-only.js';
import { nearestNeighbours } from './neighbours.js';

const WIDTH = 12;

/** Vectors of length 1, each near the axis of its label. */
function tableOf(labels, noise) {
  let state = 1;
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32 - 0.5;
  };
  const vectors = labels.map((label, row) => {
    const vector = Array.from({ length: WIDTH }, (_, at) => Number(at === label) + noise(row) * next());
    return vector.map((value) => value / Math.hypot(...vector));
  });
  return { values: Float32Array.from(vectors.flat()), width: WIDTH, parts: [1] };
}

const cycle = (length, labels) => Array.from({ length }, (_, row) => row % labels);

describe('fitHead', () => {
  // More rows than one block of the kernel, and more labels than one panel.
  const [ROWS, LABELS, COST] = [110, 11, 2];
  const truths = cycle(ROWS, LABELS);
  const table = tableOf(truths, () => 2);
  const examples = truths.map((label, row) => ({
    row,
    labels: [label],
    weight: 1 + (row % 3),
    unjudged: row % 4 ? [] : [(label + 1) % LABELS],
  }));

  it.each([false, true])('ends where the gradient of its objective is nearly 0 (many labels: %s)', (multiLabel) => {
    const head = fitHead(table, examples, { labels: LABELS, multiLabel, cost: COST });
    const scores = scoreRows(head, table, [...truths.keys()]);
    const centred = (row, at) => table.values[row * WIDTH + at] - head.centre[at];
    let spread = 0;
    const pull = new Float64Array(LABELS * WIDTH);
    for (const { row, labels, weight, unjudged } of examples) {
      const odds = scores.subarray(row * LABELS, (row + 1) * LABELS).map(Math.exp);
      const total = odds.reduce((sum, value) => sum + value);
      for (let at = 0; at < WIDTH; at++) spread += centred(row, at) ** 2 / ROWS;
      for (let label = 0; label < LABELS; label++) {
        if (multiLabel && unjudged.includes(label)) continue;
        const residual = Number(labels[0] === label) - odds[label] / (multiLabel ? 1 + odds[label] : total);
        for (let at = 0; at < WIDTH; at++) pull[label * WIDTH + at] += weight * residual * centred(row, at);
      }
    }
    const errors = pull.map((value, at) => (COST * value) / spread - head.weights[at]);
    expect(Math.hypot(...errors) / Math.hypot(...head.weights)).toBeLessThan(0.05);
  });

  it("keeps no mean that would give one text's vector away", () => {
    const copies = [0, 0, 0, 0, 0].map((row) => ({ row, labels: [0] }));
    const others = [1, 2, 3, 4, 5].map((row) => ({ row, labels: [1] }));
    const { means, centre } = fitHead(table, [...copies, ...others], { labels: 2, multiLabel: false, cost: 30 });
    const overall = [...centre].map((value) => expect.closeTo(value / Math.hypot(...centre), 5));
    expect([...means.subarray(0, WIDTH)]).toEqual(overall);
    expect([...means.subarray(WIDTH)]).not.toEqual(overall);
  });

  it('learns nothing, and stays finite, when all vectors are equal', () => {
    const same = tableOf([0, 0, 0, 0], () => 0);
    const two = cycle(4, 2).map((label, row) => ({ row, labels: [label] }));
    expect([...scoreRows(fitHead(same, two, { labels: 2, multiLabel: false, cost: 30 }), same, [0])]).toEqual([0, 0]);
  });
});

it('finds the nearest rows, nearest first', () => {
  const table = tableOf(cycle(70, 5), () => 1);
  const cosine = (a, b) =>
    cycle(WIDTH, WIDTH).reduce((sum, at) => sum + table.values[a * WIDTH + at] * table.values[b * WIDTH + at], 0);
  const expected = cycle(70, 70).map((row) =>
    cycle(70, 70)
      .sort((a, b) => cosine(row, b) - cosine(row, a))
      .slice(0, 4),
  );
  expect(nearestNeighbours(table, 70, 4)).toEqual(expected);
});

it('learns more from names and a pile than the nearest name knows', () => {
  const [TEXTS, LABELS] = [400, 4];
  const truths = cycle(TEXTS + LABELS, LABELS);
  const table = tableOf(truths, (row) => (row < TEXTS ? 1 : 2.2));
  const rows = cycle(TEXTS, TEXTS);
  function accuracyOf(head) {
    const scores = scoreRows(head, table, rows);
    const isRight = (row) =>
      scores[row * LABELS + truths[row]] === Math.max(...scores.subarray(row * LABELS, (row + 1) * LABELS));
    return rows.filter(isRight).length / TEXTS;
  }
  const nearestName = {
    centre: new Float32Array(WIDTH),
    weights: table.values.subarray(TEXTS * WIDTH),
    bias: new Float64Array(LABELS),
  };
  expect(accuracyOf(nearestName)).toBeLessThan(0.85);
  expect(accuracyOf(headFromNames(table, TEXTS, LABELS))).toBeGreaterThan(0.95);
});
