import { argmax } from '../../base/arrays.js';
import { isEvidence } from '../../text/evidence.js';
import type { TextSettings } from '../../text/options.js';
import { FIELD } from '../../text/terms.js';
import type { Bag } from '../../text/vocabulary/bag.js';
import { lowerBound } from '../../text/vocabulary/term-list.js';
import { type Linear, weightsOf } from '../../weights/linear.js';
import { sigmoid } from '../../weights/probabilities.js';
import { scoreBag, withRows } from '../../weights/scorer.js';
import { knownShareOf, typicalityOf } from '../../weights/typicality.js';
import type { Corpus } from '../data/corpus.js';
import { type Fold, type HeldOutRow, UNLEARNED } from '../folds/held-out.js';

/** Copies into `known` the row's terms that some training row has. That cannot be predicted, so there is no branch. */
function keepKnown(corpus: Corpus, row: number, termDocuments: Uint32Array, firstExtra: number, known: Bag): void {
  const { starts, ids, counts, dropped } = corpus;
  const { ids: knownIds, counts: knownCounts } = known;
  let size = 0;
  let unknown = dropped?.terms[row] ?? 0;
  let unknownCharacters = dropped?.characters[row] ?? 0;
  for (let entry = starts[row], end = starts[row + 1]; entry < end; entry++) {
    const id = ids[entry];
    const isKnown = Math.min(termDocuments[id], 1);
    const lacking = (1 - isKnown) * counts[entry];
    knownIds[size] = id;
    knownCounts[size] = counts[entry];
    size += isKnown;
    unknown += lacking;
    unknownCharacters += Number(id < firstExtra) * lacking;
  }
  known.size = size;
  known.unknown = unknown;
  known.unknownCharacters = unknownCharacters;
}

/** Scores a fold's held-out rows with a model over the corpus's ids, just as the stored model would score their text. */
export function scoreFold(
  linear: Linear,
  { heldOut, isLearned }: Fold,
  corpus: Corpus,
  text: TextSettings,
): HeldOutRow[] {
  const weights = withRows(weightsOf(linear));
  const firstExtra = lowerBound(corpus.terms, FIELD);
  const longest = heldOut.reduce((most, row) => Math.max(most, corpus.starts[row + 1] - corpus.starts[row]), 0);
  const known: Bag = {
    size: 0,
    ids: new Uint32Array(longest),
    counts: new Uint32Array(longest),
    unknown: 0,
    unknownCharacters: 0,
  };
  const all = new Float64Array(heldOut.length * isLearned.length);
  return Array.from(heldOut, (row, position) => {
    keepKnown(corpus, row, linear.termDocuments, firstExtra, known);
    const scores = all.subarray(position * isLearned.length, (position + 1) * isLearned.length);
    scoreBag(weights, known, scores);
    for (let label = 0; label < scores.length; label++) if (!isLearned[label]) scores[label] = UNLEARNED;
    const knownShare = knownShareOf(weights.valuation, known);
    const hasEvidence = isEvidence(known, corpus.terms, text);
    const scored = { row, scores, length: known.size, knownShare, typicality: 0, hasEvidence };
    scored.typicality = typicalityOf(weights.valuation, scored, UNLEARNED);
    return scored;
  });
}

/** Leads within about this many units of log odds of zero count as partly changed. */
const BLUR = 0.25;

function leadOf(best: number, scores: Float64Array): number {
  let rival = UNLEARNED;
  for (let label = 0; label < scores.length; label++) if (label !== best) rival = Math.max(rival, scores[label]);
  return scores[best] - rival;
}

/**
 * The share of rows whose best label differs between two scorings. A sample holds only a few such rows, so they are
 * counted smoothly: as the chance of a change if each row's lead were blurred a little.
 */
export function changedShare(before: readonly HeldOutRow[], after: readonly HeldOutRow[]): number {
  let changed = 0;
  for (const [at, { scores }] of before.entries()) {
    const best = argmax(scores);
    changed += Math.abs(sigmoid(leadOf(best, scores) / BLUR) - sigmoid(leadOf(best, after[at].scores) / BLUR));
  }
  return changed / before.length;
}
