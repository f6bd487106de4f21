import { indices } from '../base/arrays.js';
import { type Controls, inform, warn } from '../base/controls.js';
import { BagwiseError } from '../base/errors.js';
import { labelsIn } from '../base/kinds.js';
import { counted } from '../base/phrases.js';
import { option } from '../base/remedies.js';
import { combine, withoutZeros } from '../counts/arithmetic.js';
import type { Counts } from '../counts/counts.js';
import type { Encoder } from '../encoder/encoder.js';
import { encoderFor } from '../encoder/lookup.js';
import { learnedFromCounts } from '../model/components/counts.js';
import { Model } from '../model/model.js';
import type { TrainingSize } from '../model/model-data.js';
import { OpenModel } from '../model/open-model.js';
import { digestsOf } from '../model/seen.js';
import { type Analyser, createAnalyser } from '../text/analyser.js';
import { tokensIn } from '../text/vocabulary/bag.js';
import { countOverCorpus, countRows } from './bayes/corpus-counts.js';
import { countLearner } from './bayes/count-learner.js';
import { blendedLearner, type MemberFitter } from './blend/auto.js';
import type { Assessment } from './calibration/assessment.js';
import { checkExtracted, checkTerms } from './data/checks.js';
import { bagAt, type Corpus, tokenise } from './data/corpus.js';
import type { Dataset } from './data/dataset.js';
import { withLabelNames } from './data/label-names.js';
import { Task } from './data/task.js';
import { vectorColumnOf } from './encoder/options.js';
import { type Finishing, finish } from './final-model.js';
import { membersOf } from './folds/groups.js';
import { countSettingsOf, isCountRecipe, isOpenRecipe, type Recipe, selectsTerms, textSettingsOf } from './recipe.js';
import { featureScaleOf } from './svm/scale.js';
import { targetsOf } from './thresholds/targets.js';

/** A model and, if it is final, what training measured of it. */
export interface Trained {
  readonly model: Model;
  readonly assessment?: Assessment;
  /** The independent groups among the rows of a final model. */
  readonly groups?: number;
}

interface Tokenised {
  /** The trainer's dataset, or for `auto` the same with rows for the labels' names. */
  readonly dataset: Dataset;
  readonly analyser: Analyser;
  readonly corpus: Corpus;
  total?: Counts;
  head?: MemberFitter;
}

export function trainingSizeOf(task: Task, corpus: Corpus): TrainingSize {
  const labelTokens = task.labels.map(() => 0);
  for (const row of task.rows) {
    const tokens = tokensIn(bagAt(corpus, row));
    for (const label of task.truthOf(row)) labelTokens[label] += tokens;
  }
  return { documents: task.rows.length, labelDocuments: [...task.labelDocuments], labelTokens };
}

/** The same task on a dataset that has rows for the labels' names, with those of its own labels. */
function withNameRows(task: Task, named: Dataset): Task {
  if (named === task.dataset) return task;
  const names = indices(named.rows.length).subarray(task.dataset.rows.length);
  const own = names.filter((row) => task.indexOf(named.rows[row].labels[0]) >= 0);
  return new Task(named, Uint32Array.from([...task.rows, ...task.outsideRows, ...own]).sort());
}

/** Trains on any rows of a dataset, as often as asked. Recipes with equal text settings share one tokenising. */
export class Trainer {
  readonly #dataset: Dataset;
  readonly #controls: Controls;
  readonly #tokenised = new Map<string, Tokenised>();
  #encoder: Encoder | undefined;

  constructor(dataset: Dataset, controls: Controls) {
    this.#dataset = dataset;
    this.#controls = controls;
  }

  /** The counts of all rows under the recipe's text settings. It refuses a recipe that leaves no term. */
  async counts(recipe: Recipe): Promise<Counts> {
    const counts = this.#countsOf(await this.#tokenise(recipe), indices(this.#dataset.rows.length));
    checkTerms(counts, recipe, this.#controls);
    return counts;
  }

  async corpus(recipe: Recipe): Promise<Corpus> {
    return (await this.#tokenise(recipe)).corpus;
  }

  /** The model that `train` would give for these rows alone, with the features that suit the whole dataset. `rows` ascend. */
  async fit(recipe: Recipe, rows: Uint32Array): Promise<Model> {
    const { groupOf } = this.#dataset;
    if (!isOpenRecipe(recipe) && rows.every((row) => groupOf[row] === groupOf[rows[0]])) {
      const problem = 'a part of the data holds a single text to train on, and a calibrated model needs at least two.';
      throw new BagwiseError(
        'too-little-data',
        `${problem} Add rows, or train on more of them (${option('folds')}, ${option('holdout')}, ${option('at')}).`,
      );
    }
    // These models will be asked about the dataset's other rows, which need not be encoded again.
    this.#encoder = (await this.#findEncoder(recipe))?.remembering();
    const onUnmet = (): void =>
      warn(this.#controls, 'a target is out of reach in some folds, which then withhold the answers that it covers.');
    return (await this.#train(recipe, rows, { signal: this.#controls.signal }, { onUnmet })).model;
  }

  /** Trains on all rows, and says what it meets. It overwrites the tokenised rows, so a later call tokenises again. */
  async train(recipe: Recipe): Promise<Trained> {
    const { rows, labels, groupOf, copyOf } = this.#dataset;
    // A misspelt label is refused before the work.
    targetsOf(recipe, labels);
    const { corpus } = await this.#tokenise(recipe);
    if (selectsTerms(recipe) || isCountRecipe(recipe)) await this.counts(recipe);
    else checkExtracted(corpus.terms, recipe, this.#controls);
    const copies = membersOf(copyOf).filter((members) => members.length > 1);
    if (copies.length > 0) {
      const found = `${counted(copies.flat().length, 'row')} are copies or near copies of one another, in ${counted(copies.length, 'group')}.`;
      inform(this.#controls, `${found} Each group stays in one fold.`);
    }
    return {
      ...(await this.#train(recipe, indices(rows.length), this.#controls, { isLast: true })),
      groups: new Set(groupOf).size,
    };
  }

  async #train(
    recipe: Recipe,
    rows: Uint32Array,
    controls: Controls,
    { isLast = false, onUnmet }: Pick<Finishing, 'onUnmet'> & { isLast?: boolean },
  ): Promise<Trained> {
    const dataset = this.#dataset;
    const tokenised = await this.#tokenise(recipe);
    const { analyser, corpus } = tokenised;
    const base = {
      text: analyser.settings,
      reading: { columns: dataset.columns, labels: labelsIn(recipe.given.labels, dataset.labels) },
    };
    if (rows.every((row) => dataset.labelIds[row].length === 0)) {
      throw new BagwiseError('too-little-data', 'a part of the data has no labels. Use more rows or fewer folds.');
    }
    if (isOpenRecipe(recipe)) {
      const learned = learnedFromCounts(this.#countsOf(tokenised, rows), countSettingsOf(recipe));
      return { model: new OpenModel({ ...base, ...learned }, analyser) };
    }
    const task = new Task(dataset, rows);
    const trainedOn = trainingSizeOf(task, corpus);
    if (isLast) this.#tokenised.clear();
    const { fewestDocuments } = featureScaleOf(dataset, recipe);
    const learning = isCountRecipe(recipe)
      ? countLearner(task, recipe, analyser, (some) => this.#countsOf(tokenised, some))
      : blendedLearner(
          withNameRows(task, tokenised.dataset),
          { dataset: tokenised.dataset, corpus, ownsCorpus: isLast, text: base.text, recipe, fewestDocuments },
          await this.#membersOf(recipe, tokenised),
          controls,
        );
    const [learner, seen] = await Promise.all([learning, isLast ? this.#seenBy(analyser) : undefined]);
    const { data, assessment } = finish({ task, recipe, learner, base, trainedOn, seen, onUnmet }, controls);
    return { model: new Model(data, analyser), assessment };
  }

  /** The digests of the training texts. They wait for a turn, so that they are made while the solver's threads work. */
  async #seenBy(analyser: Analyser): Promise<Uint8Array | undefined> {
    await new Promise((resolve) => setTimeout(resolve));
    return digestsOf(
      analyser,
      this.#dataset.rows.filter(({ isOutside }) => !isOutside),
    );
  }

  async #findEncoder({ encoder, method }: Recipe): Promise<Encoder | undefined> {
    if (encoder !== undefined && method === 'auto') this.#encoder ??= await encoderFor(encoder, this.#controls);
    return this.#encoder;
  }

  #hasHead(recipe: Recipe): boolean {
    return recipe.method === 'auto' && (recipe.encoder ?? vectorColumnOf(recipe, this.#dataset.rows)) !== undefined;
  }

  /** The learners that join the sparse ones: a head, if there is an encoder or the rows have vectors. */
  async #membersOf(recipe: Recipe, tokenised: Tokenised): Promise<MemberFitter[]> {
    const dataset = this.#dataset;
    const column = vectorColumnOf(recipe, dataset.rows);
    if (!this.#hasHead(recipe)) return [];
    if (recipe.distill) {
      const remedy = 'It prints the estimate of the plain model.';
      throw new BagwiseError('bad-option', `only \`train\` takes ${option('distill')}. ${remedy}`);
    }
    const { headFitter } = await import('./encoder/member.js');
    await this.#findEncoder(recipe);
    tokenised.head ??= await headFitter(
      dataset,
      this.#encoder ?? (column as string),
      tokenised.analyser,
      recipe,
      this.#controls,
    );
    return [tokenised.head];
  }

  async #tokenise(recipe: Recipe): Promise<Tokenised> {
    const scale = isCountRecipe(recipe) ? undefined : featureScaleOf(this.#dataset, recipe);
    const text = await textSettingsOf(recipe, scale?.defaults);
    // A head learns from the names by itself.
    const usesNames = recipe.method === 'auto' && !this.#hasHead(recipe);
    const key = JSON.stringify([text, usesNames]);
    let tokenised = this.#tokenised.get(key);
    if (tokenised === undefined) {
      if (scale?.note !== undefined) inform(this.#controls, scale.note);
      const dataset = usesNames ? withLabelNames(this.#dataset) : this.#dataset;
      tokenised = {
        dataset,
        analyser: await createAnalyser(text),
        corpus: await tokenise(dataset, text, this.#controls),
      };
      this.#tokenised.set(key, tokenised);
    }
    return tokenised;
  }

  /** Most of the rows are quicker to count as the total less the others. */
  #countsOf(tokenised: Tokenised, rows: Uint32Array): Counts {
    const all = indices(this.#dataset.rows.length);
    if (2 * rows.length < all.length) return countRows(this.#dataset, tokenised.corpus, rows);
    tokenised.total ??= countRows(this.#dataset, tokenised.corpus, all);
    if (rows.length === all.length) return tokenised.total;
    const taken = new Uint8Array(all.length);
    for (const row of rows) taken[row] = 1;
    const others = countOverCorpus(
      this.#dataset,
      tokenised.corpus,
      all.filter((row) => !taken[row]),
    );
    return withoutZeros(combine(tokenised.total, others, -1));
  }
}
