import { CONTROLS, type Controls } from '../../base/controls.js';
import { integer } from '../../base/kinds.js';
import { byCodePoint } from '../../base/labels.js';
import { type Declarations, type Given, parseOptions, refuseUnknown } from '../../base/options.js';
import { type Examples, toSource } from '../../base/source.js';
import { SELECTION_OPTIONS } from '../../counts/options.js';
import { type Dataset, readDataset } from '../../learn/data/dataset.js';
import { copyKey } from '../../learn/folds/groups.js';
import { LEARNING_OPTIONS } from '../../learn/options.js';
import { type Recipe, toRecipe } from '../../learn/recipe.js';
import { Trainer } from '../../learn/trainer.js';
import { TEXT_OPTIONS } from '../../text/options.js';
import { fitControls, pacer, splitAtFold } from '../cross-validation/experiment.js';
import { SPLIT_OPTIONS, splitRows } from '../cross-validation/splits.js';
import { type LabelIssue, labelIssueOf } from './label-issues.js';

export const FEWEST_ROWS = 5;
const SUSPECT_BELOW = 0.1;
/** From here on, one held-out sample calibrates a fold's model well enough, in a third of the time. */
const ROWS_FOR_ONE_SAMPLE = 1000;

export const SUSPECT_OPTIONS = {
  top: {
    kind: integer(1),
    argument: 'n',
    help: `give exactly this many suspects (default: those whose label has a probability below ${SUSPECT_BELOW})`,
  },
  folds: { ...SPLIT_OPTIONS.folds, default: 5 },
} as const satisfies Declarations;

export const AUDIT_OPTIONS = {
  ...SUSPECT_OPTIONS,
  ...LEARNING_OPTIONS,
  ...TEXT_OPTIONS,
  ...SELECTION_OPTIONS,
} as const;

export interface ReportedLabelIssue extends Pick<LabelIssue, 'row' | 'suggested'> {
  /** The probability that what was given is wrong. */
  readonly confidence: number;
}

/** Rows that have the same text. */
export interface Copies {
  readonly text: string;
  readonly ids: readonly string[];
  /** All that any of the rows has. */
  readonly labels: readonly string[];
}

export interface Audit {
  readonly documents: number;
  readonly multiLabel: boolean;
  /** Surest first. */
  readonly suspects: readonly ReportedLabelIssue[];
  /** Copies that agree on their labels, largest group first. */
  readonly duplicates: readonly Copies[];
  /** Copies that do not. */
  readonly conflicts: readonly Copies[];
  /** Those with fewer than `FEWEST_ROWS` rows, rarest first. */
  readonly rareLabels: readonly { readonly label: string; readonly ids: readonly string[] }[];
}

function copiesIn({ rows }: Dataset): Pick<Audit, 'duplicates' | 'conflicts'> {
  const [duplicates, conflicts]: Copies[][] = [[], []];
  const byText = new Map<string, number[]>();
  for (const [at, row] of rows.entries()) if (!byText.get(copyKey(row))?.push(at)) byText.set(copyKey(row), [at]);
  const groups = [...byText.values()].filter((members) => members.length > 1);
  for (const members of groups.sort((a, b) => b.length - a.length)) {
    const copies = members.map((row) => rows[row]);
    const labels = [...new Set(copies.flatMap((row) => row.labels))].sort(byCodePoint);
    const agree = copies.every((row) => row.labels.length === labels.length);
    (agree ? duplicates : conflicts).push({ text: copies[0].text, ids: copies.map(({ id }) => id), labels });
  }
  return { duplicates, conflicts };
}

function rareLabelsIn({ rows, labels, labelDocuments }: Dataset): Audit['rareLabels'] {
  const rare = labels.filter((_, at) => labelDocuments[at] < FEWEST_ROWS);
  const idsOf = new Map(rare.map((label): [string, string[]] => [label, []]));
  for (const row of rows) for (const label of row.labels) idsOf.get(label)?.push(row.id);
  return Array.from(idsOf, ([label, ids]) => ({ label, ids })).sort((a, b) => a.ids.length - b.ids.length);
}

/** In the order of the rows. Training's own held-out answers would not do: on large data they cover only a sample. */
async function doubtsOf(dataset: Dataset, recipe: Recipe, folds: number, controls: Controls): Promise<LabelIssue[]> {
  // What a split says of thin labels, the audit reports itself.
  const splits = splitRows(dataset, parseOptions(SPLIT_OPTIONS, { folds }), recipe.seed, {});
  const trainer = new Trainer(dataset, fitControls(controls));
  await trainer.counts(recipe);
  const nextFit = pacer('auditing', folds, controls);
  const mostFolds = dataset.rows.length >= ROWS_FOR_ONE_SAMPLE ? 1 : undefined;
  const doubts = new Array<LabelIssue>(dataset.rows.length);
  for (const fold of splits.tested) {
    await nextFit();
    const { training, numbers = [] } = splitAtFold(dataset, splits, fold);
    const model = await trainer.fit({ ...recipe, mostFolds }, training);
    for (const row of numbers) doubts[row] = labelIssueOf(model, dataset.rows[row]);
  }
  return doubts;
}

/** Finds labels that are probably wrong: those that a calibrated model, trained on the other rows, finds least likely. */
export async function audit(examples: Examples, options: Given<typeof AUDIT_OPTIONS> & Controls = {}): Promise<Audit> {
  refuseUnknown(options, AUDIT_OPTIONS, CONTROLS);
  const { top, folds } = parseOptions(SUSPECT_OPTIONS, options);
  const recipe = toRecipe({ ...options, calibrate: true });
  const { onNote, onProgress, signal } = options;
  const controls = { onNote, onProgress, signal };
  const dataset = await readDataset(toSource(examples), recipe, controls);
  const ranked = (await doubtsOf(dataset, recipe, folds, controls)).sort((a, b) => a.probability - b.probability);
  const isSuspect = ({ probability, disagrees }: LabelIssue): boolean => disagrees && probability < SUSPECT_BELOW;
  const chosen = top === undefined ? ranked.filter(isSuspect) : ranked.slice(0, top);
  return {
    documents: dataset.rows.length,
    multiLabel: dataset.multiLabel,
    suspects: chosen.map(({ row, suggested, probability }) => ({ row, suggested, confidence: 1 - probability })),
    ...copiesIn(dataset),
    rareLabels: rareLabelsIn(dataset),
  };
}
