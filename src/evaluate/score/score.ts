import { CONTROLS, type Controls, warn } from '../../base/controls.js';
import { BagwiseError } from '../../base/errors.js';
import { labelsIn } from '../../base/kinds.js';
import { parseOptions, refuseUnknown } from '../../base/options.js';
import { counted, listed } from '../../base/phrases.js';
import { spellingKey } from '../../base/relabelling/spellings.js';
import { labelsOf } from '../../metrics/answer.js';
import type { Evaluation, TestResult } from '../../metrics/evaluation.js';
import { checkSlices } from '../slices.js';
import { type DetailOptions, type Findings, findingsOf, ResultCollector } from '../test/findings.js';
import { SCORE_OPTIONS, type ScoreOptions } from '../test/options.js';
import type { Labelled, Predicted } from './answers.js';
import { type Items, type Pair, pairUp } from './pairs.js';
import { relabelPairs, SAMPLE_PAIRS } from './spellings.js';

function warnOfForeignAnswers({ labels }: Evaluation, controls: Controls): void {
  const truths = labels.filter(({ support }) => support > 0).map(({ label }) => label);
  const answers = labels.filter(({ tp, fp }) => tp + fp > 0);
  if (answers.length === 0 || answers.some(({ support }) => support > 0)) return;
  const sides = `The truth has ${listed(truths, 4)}; the answers have ${listed(
    answers.map(({ label }) => label),
    4,
  )}.`;
  warn(controls, `no answer is a label of the truth. ${sides} Check that they are spelt alike.`);
}

/** The true labels of the first pairs, and all the pairs. */
async function withFirstLabels(pairs: AsyncIterable<Pair>): Promise<[Set<string>, AsyncIterable<Pair>]> {
  const rest = pairs[Symbol.asyncIterator]();
  const first: Pair[] = [];
  while (first.length < SAMPLE_PAIRS) {
    const { done, value } = await rest.next();
    if (done) break;
    first.push(value);
  }
  async function* all(): AsyncIterable<Pair> {
    yield* first;
    yield* { [Symbol.asyncIterator]: () => rest };
  }
  return [new Set(first.flatMap(({ truth }) => truth ?? [])), all()];
}

/** `score`, for pairs from any source. */
export async function scorePairs(
  pairs: AsyncIterable<Pair>,
  options: ScoreOptions,
  details: DetailOptions = {},
): Promise<Findings> {
  const { beta, outside, by, ...rules } = parseOptions(SCORE_OPTIONS, options);
  const relabelled = relabelPairs(pairs, rules, options);
  const [known, all] = options.labels === undefined ? [[], relabelled] : await withFirstLabels(relabelled);
  const labels = labelsIn(options.labels, known);
  const keyOf = rules.exactLabels ? String : spellingKey;
  const chosen = labels && new Set([...labels, outside ?? ''].map(keyOf));
  const keep = (some: readonly string[]): readonly string[] =>
    chosen ? some.filter((one) => chosen.has(keyOf(one))) : some;
  // `labels` drops rows of a one-label task but labels of a multi-label one, and only the last row tells which this is.
  const [asSingles, asSets] = [0, 1].map(() => new ResultCollector({ ...details, outside, by }));
  let isMultiLabel = false;
  let unlabelled = 0;
  for await (const { truth, answer, ...document } of all) {
    options.signal?.throwIfAborted();
    if (truth === undefined) {
      unlabelled++;
      continue;
    }
    isMultiLabel ||= truth.length !== 1 || answer.predictedLabels !== undefined;
    if (!isMultiLabel && keep(truth).length > 0) asSingles.add(document, truth, answer);
    const predictedLabels = keep(labelsOf(answer));
    const [best = null] = keep(answer.best === null ? predictedLabels : [answer.best, ...predictedLabels]);
    asSets.add(document, keep(truth), {
      ...answer,
      best,
      predictedLabels,
      top: best === answer.best ? answer.top : undefined,
    });
  }
  if (unlabelled > 0) warn(options, `skipped ${counted(unlabelled, 'row')} without a true label.`);
  const findings = findingsOf([(isMultiLabel ? asSets : asSingles).result()], beta);
  if (!findings.evaluation.labels.some(({ support }) => support > 0) && !findings.evaluation.outside) {
    throw new BagwiseError(
      'too-little-data',
      `no row has ${labels ? `a true label among ${listed(labels)}` : 'a true label'}, so there is nothing to score.`,
    );
  }
  checkSlices(findings.evaluation.by, by);
  warnOfForeignAnswers(findings.evaluation, options);
  return findings;
}

/**
 * Evaluates any system's answers, each a label, a list of labels, an example, a model's prediction, or `null` for none.
 * They are matched with the truth by `id` or `text` where both sides have those, and otherwise by their order.
 *
 * @example
 * const { accuracy, macro } = await score(['spam', 'ham', 'ham'], ['spam', 'spam', 'ham']);
 */
export async function score(
  gold: Items<Labelled>,
  predicted: Items<Predicted>,
  options: ScoreOptions = {},
): Promise<TestResult> {
  refuseUnknown(options, SCORE_OPTIONS, CONTROLS);
  return (await scorePairs(pairUp(gold, predicted, options), options)).evaluation;
}
