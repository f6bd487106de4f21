// Coders name their columns as they like, so a header above two columns of labels cannot be known by its words.

import { type Controls, inform } from '../../../base/controls.js';
import { listed } from '../../../base/phrases.js';
import { option } from '../../../base/remedies.js';
import { toAnswer } from '../../../evaluate/score/answers.js';
import type { Pair } from '../../../evaluate/score/pairs.js';
import { labelsOf } from '../../../metrics/answer.js';
import { soundsLikeTruth } from './columns.js';

const MOST_HELD = 100_000;

const cellsOf = ({ truth = [], answer }: Pair): string[] => [...truth, ...labelsOf(answer)];

function swapped(pair: Pair): Pair {
  const given = labelsOf(pair.answer);
  return { ...pair, truth: given.length > 0 ? given : undefined, answer: toAnswer(pair.truth) };
}

/**
 * Drops a first pair that names the two sides: its cells differ, and neither occurs again although other labels do.
 * Where `maySwap` allows it, a header such as "machine,human" also says that the truth comes second.
 */
export async function* withoutHeader(
  pairs: AsyncIterable<Pair>,
  maySwap: boolean,
  controls: Controls,
): AsyncIterable<Pair> {
  const held: Pair[] = [];
  let names: string[] = [];
  let passOn: ((pair: Pair) => Pair) | undefined;

  function release(mayBeHeader: boolean): Pair[] {
    const cells = held.slice(1).flatMap(cellsOf);
    const isHeader = mayBeHeader && held.length > 2 && 2 * new Set(cells).size <= cells.length;
    const swaps = isHeader && maySwap && soundsLikeTruth(names[1]) && !soundsLikeTruth(names[0]);
    if (isHeader) {
      const [truth, answers] = swaps ? names.toReversed() : names;
      const taken = `truth from ${listed([truth])}, answers from ${listed([answers])}`;
      inform(controls, `the first row is a header: ${taken}. To score it, pass ${option('header', false)}.`);
    }
    passOn = swaps ? swapped : (pair) => pair;
    return held.splice(isHeader ? 1 : 0).map(passOn);
  }

  for await (const pair of pairs) {
    if (passOn !== undefined) {
      yield passOn(pair);
      continue;
    }
    const isFirst = held.push(pair) === 1;
    if (isFirst) names = [...new Set(cellsOf(pair))];
    const isData = isFirst ? names.length !== 2 : cellsOf(pair).some((cell) => names.includes(cell));
    if (isData || held.length > MOST_HELD) yield* release(!isData);
  }
  if (passOn === undefined) yield* release(true);
}
