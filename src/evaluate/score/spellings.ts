import type { Controls } from '../../base/controls.js';
import { type LabelRules, Relabeller } from '../../base/relabelling/rules.js';
import { noteRespellings, Speller } from '../../base/relabelling/spellings.js';
import type { Pair } from './pairs.js';

export const SAMPLE_PAIRS = 10_000;

function withLabels(pair: Pair, change: (labels: readonly string[]) => readonly string[]): Pair {
  const { truth, answer } = pair;
  const one = <Missing>(label: string | Missing): string | Missing | null =>
    typeof label === 'string' ? (change([label])[0] ?? null) : label;
  const changed = truth && change(truth);
  const isSet = answer.predictedLabels !== undefined || truth?.length !== 1;
  return {
    ...pair,
    truth: changed?.length === 0 && !isSet ? undefined : changed,
    answer: {
      ...answer,
      predicted: one(answer.predicted),
      best: one(answer.best),
      predictedLabels: answer.predictedLabels && [...change(answer.predictedLabels)],
    },
  };
}

/** Applies the label rules to both sides, and spells each label as the first rows of the truth most often do. */
export async function* relabelPairs(
  pairs: AsyncIterable<Pair>,
  rules: LabelRules,
  controls: Controls,
): AsyncIterable<Pair> {
  const relabeller = new Relabeller(rules);
  const sample: Pair[] = [];
  let speller: Speller | undefined;
  function* respell(some: readonly Pair[]): Iterable<Pair> {
    speller ??= new Speller(some.flatMap(({ truth }) => truth ?? []));
    for (const pair of some) yield withLabels(pair, (labels) => (speller as Speller).spell(labels));
  }
  for await (const given of pairs) {
    const pair = withLabels(given, (labels) => relabeller.apply(labels));
    if (rules.exactLabels) yield pair;
    else if (sample.push(pair) >= SAMPLE_PAIRS) yield* respell(sample.splice(0));
  }
  yield* respell(sample);
  if (speller !== undefined) noteRespellings(speller.changes, controls);
}
