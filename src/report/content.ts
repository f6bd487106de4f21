import { counted, grouped, percent } from '../base/phrases.js';
import { shellWord } from '../base/remedies.js';
import type { CrossValidation } from '../evaluate/cross-validation/cross-validate.js';
import type { CurvePoint } from '../evaluate/curve/curve.js';
import { type Findings, ResultCollector } from '../evaluate/test/findings.js';
import { withWords } from '../evaluate/test/mistake-words.js';
import type { Mistake } from '../evaluate/test/mistakes.js';
import type { Assessment } from '../learn/calibration/assessment.js';
import { type Evaluation, rowsIn, type TestResult } from '../metrics/evaluation.js';
import type { TallyData } from '../metrics/tally.js';
import { bestOf, meritName, meritOf } from '../metrics/wording.js';
import type { ModelDescription } from '../model/description.js';
import type { Model } from '../model/model.js';
import { fileName } from './privacy.js';

/** What a command that measures one model or method has to show. */
export type EvaluationContent =
  | { command: 'train'; model: Model; assessment?: Assessment }
  | { command: 'test'; beta: number; model: Model; modelPath: string; findings: Findings }
  | { command: 'score'; beta: number; findings: Findings }
  | { command: 'cv'; beta: number; validation: CrossValidation; findings: readonly Findings[] }
  | { command: 'curve'; beta: number; points: readonly CurvePoint[] };

/** The one evaluation that a page is about, with as much behind it as the command has. */
export interface Measured {
  /** What was measured and how, in a sentence or two. */
  readonly method: string;
  readonly beta: number;
  readonly evaluation: Evaluation;
  readonly tally?: TallyData;
  readonly slices?: TestResult['by'];
  /** Those that were kept, of `mistakeCount` in all. */
  readonly mistakes: readonly Mistake[];
  readonly mistakeCount: number;
  /** Whether the colours come from a model that has since learned these very texts. */
  readonly isColouredInHindsight?: boolean;
  /** The thresholds of the model, where there is a saved one. */
  readonly stored?: Pick<ModelDescription, 'minConfidence' | 'minFamiliarity' | 'thresholds'>;
  /** The command that stores a threshold, once `--precision` is added to it. */
  readonly storingCommand?: string;
}

const MOST_PATHS_IN_COMMAND = 3;

/** Paths as a command takes them, without their folders. */
function operands(paths: readonly string[]): string {
  const words = paths.map((path) => (path === '-' ? path : shellWord(fileName(path))));
  return paths.length > MOST_PATHS_IN_COMMAND ? 'DATA…' : words.join(' ') || '-';
}

export function modelSentence({ method, trainedOn, labels, termCount }: Model): string {
  const size = `${counted(labels.length, 'label')} and ${counted(termCount, 'term')}`;
  return `Method ${method}, trained on ${counted(trainedOn.documents, 'document')}, with ${size}.`;
}

/** Where some rows were in the training data, the page is about the others, as the terminal's figures are. */
function ofFindings({ evaluation, tally, unseen, mistakes }: Findings, beta: number, method: string): Measured {
  const { documents, right, outside, outsideRefused } = tally.totals;
  const all = {
    method,
    beta,
    evaluation,
    tally,
    slices: evaluation.by,
    mistakes,
    mistakeCount: documents - right + outside - outsideRefused,
  };
  const seen = evaluation.unseen?.documents ? rowsIn(evaluation) - rowsIn(evaluation.unseen) : 0;
  if (seen === 0) return all;
  const overlap = `These figures leave out ${counted(seen, 'row')} that the training data also had. With them, ${meritName(evaluation, beta)} is ${percent(meritOf(evaluation))}.`;
  return { ...all, evaluation: evaluation.unseen as Evaluation, tally: unseen, method: `${overlap} ${method}` };
}

function ofModel(model: Model, measured: Measured): Measured {
  const mistakes = measured.mistakes.map((mistake) => withWords(model, mistake));
  return { ...measured, mistakes, stored: model.describe() };
}

function ofTraining(model: Model, { outcomes, evaluation, tally, method }: Assessment): Measured {
  const collector = new ResultCollector({ mistakes: true });
  for (const { row, prediction } of outcomes) collector.add(row, row.labels, prediction);
  const findings = { evaluation, tally, mistakes: collector.result().mistakes };
  return {
    ...ofModel(model, ofFindings(findings, 1, `${modelSentence(model)} ${method}`)),
    isColouredInHindsight: true,
  };
}

function ofValidation({ results }: CrossValidation, findings: readonly Findings[], beta: number): Measured {
  const best = bestOf(results);
  const choice = results.length > 1 ? `, the best of the ${results.length} here` : '';
  const how = best.folds.length > 1 ? `by ${best.folds.length}-fold cross-validation` : 'on held-out rows';
  return ofFindings(findings[results.indexOf(best)], beta, `Method ${best.method}${choice}, measured ${how}.`);
}

function ofCurve(points: readonly CurvePoint[], beta: number): Measured {
  const best = bestOf(points);
  const amount = `${best.all ? 'all ' : ''}${grouped(best.x)} ${best.by === null ? 'training rows' : 'terms'}`;
  const selection = best.by === null || best.all ? '' : `, selected by ${best.by}`;
  const method = `The best point of the curve: method ${best.method} with ${amount}${selection}.`;
  return { method, beta, evaluation: best, mistakes: [], mistakeCount: 0 };
}

/** Nothing for an open model, whose training measures nothing. `data` is the inputs as the user named them. */
export function measuredOf(content: EvaluationContent, data: readonly string[]): Measured | undefined {
  const training = (method: string): string =>
    `bagwise train ${operands(data)}${method === 'auto' ? '' : ` --method ${method}`}`;
  switch (content.command) {
    case 'train': {
      const { model, assessment } = content;
      return assessment && { ...ofTraining(model, assessment), storingCommand: training(model.method) };
    }
    case 'test': {
      const { findings, model, modelPath, beta } = content;
      const storingCommand = `bagwise calibrate ${operands([modelPath])} ${operands(data)}`;
      return { ...ofModel(model, ofFindings(findings, beta, modelSentence(model))), storingCommand };
    }
    case 'score':
      return ofFindings(content.findings, content.beta, 'The given answers, scored against the true labels.');
    case 'cv': {
      const { validation, findings, beta } = content;
      return {
        ...ofValidation(validation, findings, beta),
        storingCommand: training(bestOf(validation.results).method),
      };
    }
    case 'curve':
      return ofCurve(content.points, content.beta);
  }
}
