import { CONTROLS, type Controls, inform, warn } from '../../base/controls.js';
import type { Row } from '../../base/documents.js';
import { BagwiseError } from '../../base/errors.js';
import { type Given, parseOptions, pickOptions, refuseUnknown } from '../../base/options.js';
import { counted, grouped, listed } from '../../base/phrases.js';
import { option } from '../../base/remedies.js';
import { type Examples, toSource } from '../../base/source.js';
import { labelFilter } from '../../learn/data/checks.js';
import { datasetOf, readRows } from '../../learn/data/dataset.js';
import { TARGET_OPTIONS, TRAIN_OPTIONS } from '../../learn/options.js';
import { type Recipe, toRecipe } from '../../learn/recipe.js';
import { estimateShare, modelWeightOf, type ShareEstimate, ShareSums } from '../../metrics/share-estimate.js';
import { BY_OPTION, checkSlices, Slices, sliceOf } from '../slices.js';
import { crossPredict } from './cross-prediction.js';

const SHARES_OPTIONS = { ...TRAIN_OPTIONS, ...BY_OPTION } as const;

/** The options of `train`, and `by`. Here `labels` chooses the labels to report. */
export interface SharesOptions extends Given<typeof SHARES_OPTIONS>, Controls {}

interface SharesOfRows {
  readonly documents: number;
  readonly labelled: number;
  /** In code point order. Each has its share of all the documents, labelled or not, and a 95% interval. */
  readonly labels: readonly (ShareEstimate & { readonly label: string })[];
}

/** How common each label is in a table of which a random part is labelled. */
export interface Shares extends SharesOfRows {
  /** The same for each value of the column that the `by` option names. */
  readonly by?: readonly (SharesOfRows & { readonly value: string })[];
}

/** The sums of some rows, by label. */
class RowSums {
  documents = 0;
  labelled = 0;
  readonly labels: readonly string[];
  readonly sums: readonly ShareSums[];

  constructor(labels: readonly string[]) {
    this.labels = labels;
    this.sums = labels.map(() => new ShareSums());
  }

  add({ labels: truth, unjudged }: Row, guesses: Float64Array | undefined, isSampled: boolean): void {
    this.documents++;
    if (truth !== undefined) this.labelled++;
    this.labels.forEach((label, at) => {
      if (truth === undefined || unjudged?.includes(label)) this.sums[at].addUnknown(guesses?.[at] ?? 0);
      else this.sums[at].addKnown(Number(truth.includes(label)), isSampled ? guesses?.[at] : undefined);
    });
  }
}

/** Shares rest on calibrated probabilities of all labels, whatever the thresholds, and on rows that were sampled one by one. */
function recipeFor(options: SharesOptions): Recipe {
  const idle = Object.keys(pickOptions({ ...TARGET_OPTIONS, groupColumn: TRAIN_OPTIONS.groupColumn }, options));
  if (idle.length > 0) inform(options, `shares do not depend on ${idle.map((name) => option(name)).join(' or ')}.`);
  const others = Object.entries(options).filter(([name]) => name !== 'labels' && !idle.includes(name));
  return toRecipe({ ...Object.fromEntries(others), calibrate: true });
}

/** Standard errors beyond which a gap is no luck, even among hundreds of labels. */
const CLEAR_GAP = 5;

/** The model guesses much the same on a random part of the rows as on the rest. */
function warnIfNotRandom({ labels, sums }: RowSums, controls: Controls): void {
  const uneven = labels.filter((_, at) => {
    const { sample, unknown } = sums[at];
    const pooled = (sample.guesses + unknown.guesses) / (sample.rows + unknown.rows);
    const error = Math.sqrt(pooled * (1 - pooled) * (1 / sample.rows + 1 / unknown.rows));
    return Math.abs(sample.guesses / sample.rows - unknown.guesses / unknown.rows) > CLEAR_GAP * error;
  });
  if (uneven.length === 0) return;
  const problem = `the labelled rows do not look like a random sample: they differ from the others in ${listed(uneven)}.`;
  const remedy = `Label rows at random, and mark any others with ${option('learnOnlyColumn')}.`;
  warn(controls, `${problem} The intervals may then miss. ${remedy}`);
}

/**
 * Estimates how common each label is among all the examples, of which a random part have labels. A model that is
 * trained on that part narrows the intervals, and its mistakes are measured there and corrected for.
 *
 * @example
 * const { labels } = await shares(read('answers.csv', { blank: 'unlabelled' }));
 * for (const { label, share, low, high } of labels) console.log(label, share, low, high);
 */
export async function shares(examples: Examples, options: SharesOptions = {}): Promise<Shares> {
  refuseUnknown(options, SHARES_OPTIONS, CONTROLS);
  const { by } = parseOptions(SHARES_OPTIONS, options);
  const recipe = recipeFor(options);
  const { onNote, onProgress, signal } = options;
  const controls = { onNote, onProgress, signal };
  const source = toSource(examples, options);
  const read = await readRows(source, recipe, controls, { withPile: true, keep: by === undefined ? [] : [by] });
  const pile = read.filter(({ labels }) => labels === undefined);
  if (pile.length === read.length) {
    throw new BagwiseError(
      'too-little-data',
      `none of the ${counted(read.length, 'row')} has a label. Label a random few hundred.`,
    );
  }
  const dataset = datasetOf(read, recipe, source, controls);
  const isChosen = labelFilter(dataset.labels, { ...recipe, given: { labels: options.labels } }, controls);
  const rows = [...dataset.rows, ...pile];
  const all = new RowSums(dataset.labels);
  const slices = new Slices(() => new RowSums(dataset.labels));
  const sliceAt = (row: Row): RowSums | undefined =>
    by === undefined ? undefined : slices.at(sliceOf(row.kept?.[by]));
  for (const row of rows) sliceAt(row);
  checkSlices(
    slices.sorted().map(([value]) => ({ value })),
    by,
  );

  function visit(row: Row, guesses: Float64Array | undefined, isSampled: boolean): void {
    all.add(row, guesses, isSampled);
    sliceAt(row)?.add(row, guesses, isSampled);
  }
  if (pile.length === 0 && rows.every(({ unjudged }) => unjudged === undefined)) {
    inform(controls, `all ${grouped(rows.length)} rows have labels, so their shares are exact.`);
    for (const row of rows) visit(row, undefined, false);
  } else {
    await crossPredict(dataset, pile, recipe, visit, controls);
    warnIfNotRandom(all, controls);
  }

  // A slice has too few labelled rows to say how far the model can be trusted, so all slices share one weight.
  const weights = all.sums.map(modelWeightOf);
  const sharesOf = ({ documents, labelled, labels, sums }: RowSums): SharesOfRows => ({
    documents,
    labelled,
    labels: labels.flatMap((label, at) =>
      isChosen(label) ? [{ label, ...estimateShare(sums[at], weights[at]) }] : [],
    ),
  });
  if (by === undefined) return sharesOf(all);
  return { ...sharesOf(all), by: slices.sorted().map(([value, slice]) => ({ value, ...sharesOf(slice) })) };
}
