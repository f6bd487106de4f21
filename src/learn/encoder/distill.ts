// Distilling: a teacher with an encoder labels the pile, and a plain student learns from those labels and the real ones.
import { indices } from '../../base/arrays.js';
import { type Controls, inform } from '../../base/controls.js';
import type { Row } from '../../base/documents.js';
import { locate } from '../../base/errors.js';
import type { Executor } from '../../base/jobs.js';
import { counted } from '../../base/phrases.js';
import { encodeAll } from '../../encoder/encode-job.js';
import { Classifier } from '../../model/classifier.js';
import { encoderInput } from '../../model/components/head.js';
import { Model } from '../../model/model.js';
import { UNCALIBRATED } from '../../model/policy.js';
import { digestsOf } from '../../model/seen.js';
import { encoderOf } from '../../model/sharing.js';
import { type Analyser, createAnalyser } from '../../text/analyser.js';
import { blendedLearner } from '../blend/auto.js';
import { type Corpus, tokenise } from '../data/corpus.js';
import type { Dataset } from '../data/dataset.js';
import { Task } from '../data/task.js';
import { finish } from '../final-model.js';
import { findGroups } from '../folds/groups.js';
import { type Fold, type HeldOutRow, planFolds, UNLEARNED } from '../folds/held-out.js';
import type { Learner } from '../learner.js';
import { type Recipe, textSettingsOf } from '../recipe.js';
import { featureScaleOf } from '../svm/scale.js';
import { targetsOf } from '../thresholds/targets.js';
import { type Trained, Trainer, trainingSizeOf } from '../trainer.js';

const FOLDS = 5;
/** With this many labelled rows, fewer folds estimate as well, and each fold costs a teacher and a student. */
const ROWS_FOR_THREE_FOLDS = 5000;
const TEACHER_FOLDS = 3;

/** The labelled rows and then the pile, tokenised once, for every student. */
class Students {
  private constructor(
    readonly all: Dataset,
    readonly corpus: Corpus,
    readonly analyser: Analyser,
    private readonly pile: readonly Row[],
    private readonly recipe: Recipe,
    private readonly controls: Controls,
  ) {}

  static async open(
    { rows: labelled, ...dataset }: Pick<Dataset, 'rows' | 'labels' | 'multiLabel' | 'columns' | 'executor'>,
    pile: readonly Row[],
    recipe: Recipe,
    controls: Controls,
  ): Promise<Students> {
    const rows = [...labelled, ...pile.map((row) => ({ ...row, labels: [] }))];
    const characters = rows.reduce((total, { text }) => total + text.length, 0);
    const all = { ...dataset, ...findGroups(rows), rows, characters, labelIds: [], labelDocuments: new Float64Array() };
    const text = await textSettingsOf(recipe, featureScaleOf(all, recipe).defaults);
    return new Students(all, await tokenise(all, text, controls), await createAnalyser(text), pile, recipe, controls);
  }

  /** Fits a plain learner to some labelled rows, and to the pile as the teacher labels it, except the groups of `heldOut`. */
  async teach(teacher: Model, training: Uint32Array, heldOut: Uint32Array): Promise<{ task: Task; learner: Learner }> {
    const { all, corpus, analyser, pile, recipe, controls } = this;
    const { classifier } = teacher;
    const encoder = encoderOf(teacher);
    // The encoder remembers, so only the first teacher waits for this.
    if (encoder !== undefined)
      await encodeAll(
        encoder,
        pile.map((row) => encoderInput(classifier.analyser, row)),
        all.executor,
        controls,
      );
    const first = all.rows.length - pile.length;
    const rows = all.rows.map((row, at) => {
      if (at < first) return row;
      try {
        const { best, predictedLabels } = classifier.predict(row, {});
        return { ...row, labels: predictedLabels ?? [best] };
      } catch (error) {
        throw locate(error, row);
      }
    });
    const idOf = new Map(all.labels.map((label, id) => [label, id]));
    const labelIds = rows.map(({ labels }) => labels.flatMap((label) => idOf.get(label) ?? []));
    const labelDocuments = new Float64Array(all.labels.length);
    for (const label of labelIds.flat()) labelDocuments[label]++;
    const dataset = { ...all, rows, labelIds, labelDocuments };
    const scoredGroups = new Set(Array.from(heldOut, (row) => all.groupOf[row]));
    const taught = indices(rows.length).filter((row) => row >= first && !scoredGroups.has(all.groupOf[row]));
    const task = new Task(dataset, Uint32Array.from([...training, ...taught]));
    const { fewestDocuments } = featureScaleOf(all, recipe);
    // The pile is large, so one held-out sample is enough for the student's blend.
    const features = { dataset, corpus, text: analyser.settings, recipe: { ...recipe, mostFolds: 1 }, fewestDocuments };
    return { task, learner: await blendedLearner(task, features, [], { signal: controls.signal }) };
  }
}

/** A fold's held-out rows, as its student scores them, with the scores in the order of `labels`. */
function scoredBy(classifier: Classifier, { heldOut }: Fold, { labels, dataset }: Task): HeldOutRow[] {
  const positions = labels.map((label) => classifier.labels.indexOf(label));
  return Array.from(heldOut, (row) => {
    const scored = classifier.score(dataset.rows[row]);
    return { ...scored, row, scores: Float64Array.from(positions, (at) => (at < 0 ? UNLEARNED : scored.scores[at])) };
  });
}

/**
 * Each fold has its own teacher, which never saw that fold's labels, and its own student. The estimate and the
 * calibration rest on those students' answers to the labelled rows, so no label of a teacher's is ever taken for the truth.
 */
export async function distill(
  dataset: Dataset,
  pile: readonly Row[],
  recipe: Recipe,
  controls: Controls,
): Promise<Trained> {
  targetsOf(recipe, dataset.labels);
  const everyRow = indices(dataset.rows.length);
  const task = new Task(dataset, everyRow);
  const plan = planFolds(task, task.rows.length < ROWS_FOR_THREE_FOLDS ? FOLDS : 3, recipe.seed);
  const students = await Students.open(dataset, pile, recipe, controls);
  const { analyser } = students;
  const trainer = new Trainer(dataset, controls);
  // The targets are the student's. A teacher answers every row.
  const teaching = {
    ...recipe,
    distill: false,
    precision: undefined,
    recall: undefined,
    minFamiliarity: undefined,
    maxSize: undefined,
  };

  const final = await students.teach(await trainer.fit(teaching, task.rows), task.rows, new Uint32Array());
  const byFold: Learner[] = [];
  for (const { training, heldOut } of plan.folds) {
    controls.onProgress?.({ stage: 'distilling', done: byFold.length, total: plan.folds.length });
    const teacher = await trainer.fit({ ...teaching, mostFolds: TEACHER_FOLDS }, training);
    byFold.push((await students.teach(teacher, training, heldOut)).learner);
  }
  const learner: Learner = {
    ...final.learner,
    plan,
    heldOut: (pruning) =>
      plan.folds.flatMap((fold, at) =>
        scoredBy(new Classifier(byFold[at].learned(pruning), analyser, { forPolicy: true }), fold, task),
      ),
  };
  inform(
    controls,
    `The encoder labelled ${counted(pile.length, 'text')} for the plain model. Only rows with real labels are scored.`,
  );
  const base = { text: analyser.settings, reading: { columns: dataset.columns, labels: recipe.labels } };
  const seen = digestsOf(
    analyser,
    Array.from(task.rows, (row) => dataset.rows[row]),
  );
  const { data, assessment } = finish(
    {
      task,
      recipe: { ...recipe, describe: undefined },
      learner,
      base,
      trainedOn: trainingSizeOf(final.task, students.corpus),
      seen,
    },
    controls,
  );
  return { model: new Model(data, analyser), assessment, groups: new Set(dataset.groupOf).size };
}

/** Distills a teacher that knows only the labels' names. Like the teacher, the student has no estimate. */
export async function distillUnlabelled(
  teacher: Model,
  pile: readonly Row[],
  recipe: Recipe,
  executor: Executor,
  controls: Controls,
): Promise<Model> {
  const { labels, data } = teacher;
  const students = await Students.open(
    { rows: [], labels, multiLabel: false, columns: data.reading.columns, executor },
    pile,
    recipe,
    controls,
  );
  const { task, learner } = await students.teach(teacher, new Uint32Array(), new Uint32Array());
  const final = { policy: UNCALIBRATED, trainedOn: trainingSizeOf(task, students.corpus) };
  const { analyser } = students;
  return new Model(
    { ...learner.learned(learner.usualPruning), text: analyser.settings, reading: data.reading, final },
    analyser,
  );
}
