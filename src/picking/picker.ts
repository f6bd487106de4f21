import { indices } from '../base/arrays.js';
import type { Controls } from '../base/controls.js';
import type { Row } from '../base/documents.js';
import { BagwiseError } from '../base/errors.js';
import type { Encoder } from '../encoder/encoder.js';
import { isLearnOnly } from '../learn/data/row-roles.js';
import { vectorColumnOf } from '../learn/encoder/options.js';
import { findNearCopies } from '../learn/folds/near-copies.js';
import { type RecipeOptions, TARGET_OPTIONS } from '../learn/options.js';
import { type Recipe, toRecipe } from '../learn/recipe.js';
import { mostCovering } from './coverage.js';
import { isReserved } from './draw.js';
import type { CandidateScores, Lesson, Ranker, Similarities } from './ranker.js';
import { termRanker } from './term-ranker.js';
import { type VectorRanking, vectorRanker } from './vector-ranker.js';

/** The rows to choose from, for each row that is wanted. */
const SHORTLIST = 32;
/** On a small pile, a list of that length would hold the sure rows too. */
const MOST_SHORTLISTED = 1 / 4;
/** Comparing rows takes time with the square of their number, so a larger batch is chosen in parts. */
const MOST_AT_ONCE = 64;
const MOST_LABELLED_COMPARED = 2000;
/** A picked row is a hard one, so among many labels its own is often not one of the first three. */
const suggestionsAmong = (labels: number): number => (labels > 20 ? 6 : 3);
/** With many labels a text, a label is suggested from a probability of about a quarter. */
const LEAST_SUGGESTED_SCORE = -1;

export interface PickedCandidate {
  readonly candidate: number;
  /** Best first. There are none where the model knows nothing in the text. */
  readonly suggestions: readonly string[];
}

interface PickerTools extends Omit<VectorRanking, 'source'> {
  /** The recipe's, from `remembering()`. */
  readonly encoder: Encoder | undefined;
}

/** How far a row is from getting another answer: the lead of its best label, or the least sure yes or no. */
function marginOf(scores: Float32Array, multiLabel: boolean): number {
  let [best, second, nearest] = [-Infinity, -Infinity, Infinity];
  for (const score of scores) {
    second = Math.max(second, Math.min(best, score));
    best = Math.max(best, score);
    nearest = Math.min(nearest, Math.abs(score));
  }
  return multiLabel ? nearest : best - second;
}

function suggestionsOf(scores: Float32Array, labels: readonly string[], multiLabel: boolean): string[] {
  return [...labels.keys()]
    .sort((a, b) => scores[b] - scores[a])
    .slice(0, suggestionsAmong(labels.length))
    .filter((label, rank) => rank === 0 || !multiLabel || scores[label] > LEAST_SUGGESTED_SCORE)
    .map((label) => labels[label]);
}

/** The options without those that set thresholds or a size. One that is out of reach would stop the training. */
export function withoutTargets(options: RecipeOptions): RecipeOptions {
  const isTarget = (name: string): boolean => name in TARGET_OPTIONS || name === 'maxSize';
  return Object.fromEntries(Object.entries(options).filter(([name]) => !isTarget(name)));
}

/** Picking needs only the order of the scores, so the roles of rows are left out too. */
function plainRecipe({ given }: Recipe): Recipe {
  const { labels, groupColumn, weightColumn, learnOnlyColumn, ...kept } = withoutTargets(given);
  // Digests would hide the model's terms from the candidates' bags. This model is never saved.
  return toRecipe({ ...kept, calibrate: false, mask: false });
}

/** Chooses, again and again, the candidates whose labels would teach a model most. */
export class Picker {
  readonly #rank: Ranker;

  constructor(
    private readonly candidates: readonly Row[],
    private readonly recipe: Recipe,
    { encoder, charactersAtOnce, executor }: PickerTools,
    controls: Controls,
  ) {
    const source = encoder ?? vectorColumnOf(recipe, candidates);
    this.#rank =
      source === undefined
        ? termRanker(candidates, plainRecipe(recipe), executor, controls)
        : vectorRanker(candidates, recipe, { source, charactersAtOnce, executor }, controls);
  }

  /** Up to `count` candidates that are not `taken`, best first. There are none until two labels can be told apart. */
  async pick(given: Lesson, taken: ReadonlySet<number>, count: number): Promise<PickedCandidate[]> {
    const lesson = { ...given, labelled: this.#withoutRandomRows(given.labelled) };
    const ranked = await this.#scoresAfter(lesson);
    if (ranked === undefined) return [];
    const { labels, scores, hasEvidence, similaritiesOf } = ranked;
    const scoresOf = (candidate: number): Float32Array =>
      scores.subarray(candidate * labels.length, (candidate + 1) * labels.length);
    const open = indices(scores.length / labels.length).filter((candidate) => !taken.has(candidate));
    const margins = new Float32Array(this.candidates.length);
    for (const candidate of open) margins[candidate] = marginOf(scoresOf(candidate), lesson.multiLabel);
    const length = Math.min(SHORTLIST * count, Math.max(2 * count, MOST_SHORTLISTED * open.length));
    const unsure = [...open.sort((a, b) => margins[a] - margins[b]).subarray(0, length)];
    const shortlist = this.#withoutNearCopies(unsure, given.labelled);
    return (await variedAmong(shortlist, count, lesson.labelled, similaritiesOf)).map((candidate) => ({
      candidate,
      suggestions: hasEvidence(candidate) ? suggestionsOf(scoresOf(candidate), labels, lesson.multiLabel) : [],
    }));
  }

  /**
   * Picks keep away from the rows that the picker knows. If it knew the random ones, each of those would lack neighbours
   * when it is held out, and the estimate would be too low. At the start they are most of what there is to learn from.
   */
  #withoutRandomRows(labelled: readonly Row[]): readonly Row[] {
    const { seed, learnOnlyColumn } = this.recipe;
    const others = labelled.filter((row) => isLearnOnly(row, learnOnlyColumn) || !isReserved(row, seed));
    return 2 * others.length > labelled.length ? others : labelled;
  }

  async #scoresAfter(lesson: Lesson): Promise<CandidateScores | undefined> {
    if (this.candidates.length === 0) return undefined;
    try {
      return await this.#rank(lesson);
    } catch (error) {
      if (error instanceof BagwiseError && error.code === 'too-little-data') return undefined;
      throw error;
    }
  }

  /** Leaves out a row that is nearly the same as a labelled one, or as one before it. */
  #withoutNearCopies(shortlist: readonly number[], labelled: readonly Row[]): number[] {
    const texts = [...labelled, ...shortlist.map((candidate) => this.candidates[candidate])].map(({ text }) => text);
    const copies = new Set<number>();
    findNearCopies(texts, (first, second) => copies.add(Math.max(first, second) - labelled.length));
    return shortlist.filter((_, at) => !copies.has(at));
  }
}

/** The least sure rows tend to be alike, or to be oddities. These are the `count` that stand for most of them. */
async function variedAmong(
  shortlist: readonly number[],
  count: number,
  labelled: readonly Row[],
  similaritiesOf: Similarities,
): Promise<number[]> {
  const stride = Math.ceil(labelled.length / MOST_LABELLED_COMPARED);
  const compared = labelled.filter((_, at) => at % stride === 0);
  const parts = Math.min(shortlist.length, Math.ceil(count / MOST_AT_ONCE));
  const chosen: number[] = [];
  for (let part = 0; part < parts; part++) {
    const some = shortlist.filter((_, at) => at % parts === part);
    const similarities = await similaritiesOf(some, compared);
    chosen.push(...mostCovering(similarities, Math.ceil(count / parts)).map((at) => some[at]));
  }
  return chosen.slice(0, count);
}
