import { CONTROLS, type Controls } from '../../base/controls.js';
import { integer } from '../../base/kinds.js';
import { type Declarations, type Given, parseOptions, refuseUnknown } from '../../base/options.js';
import { type Examples, toSource } from '../../base/source.js';
import { SELECTION_OPTIONS } from '../../counts/options.js';
import { type Dataset, readDataset } from '../../learn/data/dataset.js';
import { ENCODER_OPTIONS } from '../../learn/encoder/options.js';
import { LEARNING_OPTIONS, TRAIN_OPTIONS } from '../../learn/options.js';
import { type Recipe, toRecipe } from '../../learn/recipe.js';
import { Trainer } from '../../learn/trainer.js';
import { TEXT_OPTIONS } from '../../text/options.js';
import { fitControls, pacer, splitAtFold } from '../cross-validation/experiment.js';
import { SPLIT_OPTIONS, splitRows } from '../cross-validation/splits.js';
import { type CopyFindings, copiesIn } from './copies.js';
import { type LabelIssue, LabelJudge, type WrongLabels } from './label-issues.js';

export const FEWEST_ROWS = 5;
/** From here on, one held-out sample calibrates a fold's model well enough, in a third of the time. */
const ROWS_FOR_ONE_SAMPLE = 1000;

export const SUSPECT_OPTIONS = {
  /** Give exactly this many suspects. Without it, those whose label the text speaks clearly against. */
  top: {
    kind: integer(1),
    argument: 'n',
    help: 'give exactly this many suspects (default: those whose label the text speaks clearly against)',
  },
  folds: { ...SPLIT_OPTIONS.folds, default: 5 },
} as const satisfies Declarations;

const ROW_OPTIONS = {
  groupColumn: TRAIN_OPTIONS.groupColumn,
  weightColumn: TRAIN_OPTIONS.weightColumn,
  outside: TRAIN_OPTIONS.outside,
} as const;

const { distill: _distill, ...VECTOR_OPTIONS } = ENCODER_OPTIONS;

/** Under the headings of `--help`. */
export const AUDIT_RECIPE_GROUPS = {
  Learning: LEARNING_OPTIONS,
  Encoder: VECTOR_OPTIONS,
  Text: TEXT_OPTIONS,
  Selection: SELECTION_OPTIONS,
  Rows: ROW_OPTIONS,
} as const;

export const AUDIT_OPTIONS = {
  ...SUSPECT_OPTIONS,
  ...LEARNING_OPTIONS,
  ...VECTOR_OPTIONS,
  ...TEXT_OPTIONS,
  ...SELECTION_OPTIONS,
  ...ROW_OPTIONS,
} as const;

/** The options of `train` that shape a model, and how many suspects to give. */
export interface AuditOptions extends Given<typeof AUDIT_OPTIONS>, Controls {}

/** A row whose label may be wrong. */
export interface SuspectRow {
  readonly id: string;
  readonly label?: string;
  readonly suggested?: string;
  /** With many labels a document, these two take the place of `label` and `suggested`. They differ by one label. */
  readonly labels?: readonly string[];
  readonly suggestedLabels?: readonly string[];
  /** 1 less the label's probability over the mean probability that its rows get. */
  readonly confidence: number;
  readonly text: string;
  readonly file?: string;
  readonly line?: number;
}

export interface Audit extends CopyFindings {
  readonly documents: number;
  readonly multiLabel: boolean;
  /** Surest first. */
  readonly suspects: readonly SuspectRow[];
  /** How many labels are wrong in all. Absent with many labels a document, and where the model is too weak to tell. */
  readonly wrongLabels?: WrongLabels;
  /** Those with fewer than five rows, rarest first. */
  readonly rareLabels: readonly { readonly label: string; readonly ids: readonly string[] }[];
}

function rareLabelsIn({ rows, labels, labelDocuments }: Dataset): Audit['rareLabels'] {
  const rare = labels.filter((_, at) => labelDocuments[at] < FEWEST_ROWS);
  const idsOf = new Map(rare.map((label): [string, string[]] => [label, []]));
  for (const row of rows) for (const label of row.labels) idsOf.get(label)?.push(row.id);
  return Array.from(idsOf, ([label, ids]) => ({ label, ids })).sort((a, b) => a.ids.length - b.ids.length);
}

/** Has every row judged by a model that lacks it. Training's own held-out answers may cover only a sample. */
export async function findLabelIssues(
  given: Dataset,
  recipe: Recipe,
  options: Given<typeof SUSPECT_OPTIONS>,
  controls: Controls,
): Promise<{ issues: LabelIssue[]; wrongLabels?: WrongLabels }> {
  const { top, folds } = parseOptions(SUSPECT_OPTIONS, options);
  // A row that is kept out of the estimate can have a wrong label like any other.
  const dataset = { ...given, rows: given.rows.map((row) => ({ ...row, learnOnly: false })) };
  // What a split says of thin labels, the audit reports itself.
  const splits = splitRows(dataset, parseOptions(SPLIT_OPTIONS, { folds }), recipe.seed, {});
  const trainer = new Trainer(dataset, fitControls(controls));
  await trainer.counts(recipe);
  const nextFit = pacer('auditing', folds, controls);
  const mostFolds = dataset.rows.length >= ROWS_FOR_ONE_SAMPLE ? 1 : undefined;
  const judge = new LabelJudge(dataset.rows, dataset.multiLabel);
  for (const fold of splits.tested) {
    await nextFit();
    const { training, numbers = [] } = splitAtFold(dataset, splits, fold);
    const { classifier } = await trainer.fit({ ...recipe, calibrate: true, mostFolds }, training);
    for (const row of numbers) judge.add(row, classifier.predict(dataset.rows[row], { top: classifier.labels.length }));
  }
  const all = judge.issues();
  const issues = top === undefined ? all.filter(({ isSuspect }) => isSuspect) : all.slice(0, top);
  return { issues, wrongLabels: judge.wrongLabels() };
}

function suspectOf({ rows, multiLabel }: Dataset, { row, suggested, confidence }: LabelIssue): SuspectRow {
  const { id, labels, text, file, line } = rows[row];
  const named = multiLabel ? { labels, suggestedLabels: suggested } : { label: labels[0], suggested: suggested[0] };
  return { id, ...named, confidence, text, file, line };
}

/**
 * Finds labels that are probably wrong, copies of a text, and labels with too few rows.
 *
 * @example
 * const { suspects } = await audit(examples);
 * for (const { id, label, suggested } of suspects) console.log(`${id}: ${label} should perhaps be ${suggested}`);
 */
export async function audit(examples: Examples, options: AuditOptions = {}): Promise<Audit> {
  refuseUnknown(options, AUDIT_OPTIONS, CONTROLS);
  // Checked before the data is read, so that a slip costs no time.
  const settings = parseOptions(SUSPECT_OPTIONS, options);
  const recipe = toRecipe({ ...options, calibrate: true });
  const { onNote, onProgress, signal } = options;
  const controls = { onNote, onProgress, signal };
  const dataset = await readDataset(toSource(examples, options), recipe, controls);
  const { issues, wrongLabels } = await findLabelIssues(dataset, recipe, settings, controls);
  return {
    documents: dataset.rows.length,
    multiLabel: dataset.multiLabel,
    suspects: issues.map((issue) => suspectOf(dataset, issue)),
    wrongLabels,
    ...copiesIn(dataset),
    rareLabels: rareLabelsIn(dataset),
  };
}
