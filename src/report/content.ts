import { counted, grouped } from '../base/phrases.js';
import type { CrossValidation } from '../evaluate/cross-validation/cross-validate.js';
import type { CurvePoint } from '../evaluate/curve/curve.js';
import { type Findings, ResultCollector } from '../evaluate/test/findings.js';
import { withWords } from '../evaluate/test/mistake-words.js';
import type { Mistake } from '../evaluate/test/mistakes.js';
import type { Assessment } from '../learn/calibration/assessment.js';
import type { Evaluation } from '../metrics/evaluation.js';
import type { TallyData } from '../metrics/tally.js';
import { bestOf } from '../metrics/wording.js';
import type { Model } from '../model/model.js';

/** What a command has to show. */
export type ReportContent =
  | { command: 'train'; model: Model; assessment?: Assessment }
  | { command: 'test'; beta: number; model: Model; findings: Findings }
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
  readonly mistakes: readonly Mistake[];
  /** Whether the colours come from a model that has since learned these very texts. */
  readonly isColouredInHindsight?: boolean;
}

export function modelSentence({ method, trainedOn, labels, termCount }: Model): string {
  const size = `${counted(labels.length, 'label')} and ${counted(termCount, 'term')}`;
  return `Method ${method}, trained on ${counted(trainedOn.documents, 'document')}, with ${size}.`;
}

function ofTraining(model: Model, { outcomes, evaluation, tally, method }: Assessment): Measured {
  const collector = new ResultCollector({ mistakes: true });
  for (const { row, prediction } of outcomes) collector.add(row, row.labels, prediction);
  const mistakes = collector.result().mistakes.map((mistake) => withWords(model, mistake));
  return {
    method: `${modelSentence(model)} ${method}`,
    beta: 1,
    evaluation,
    tally,
    mistakes,
    isColouredInHindsight: true,
  };
}

function ofValidation({ results }: CrossValidation, findings: readonly Findings[], beta: number): Measured {
  const best = bestOf(results);
  const choice = results.length > 1 ? `, the best of the ${results.length} here` : '';
  const how = best.folds.length > 1 ? `by ${best.folds.length}-fold cross-validation` : 'on held-out rows';
  return { ...findings[results.indexOf(best)], beta, method: `Method ${best.method}${choice}, measured ${how}.` };
}

function ofCurve(points: readonly CurvePoint[], beta: number): Measured {
  const best = bestOf(points);
  const amount = `${best.all ? 'all ' : ''}${grouped(best.x)} ${best.by === null ? 'training rows' : 'terms'}`;
  const selection = best.by === null || best.all ? '' : `, selected by ${best.by}`;
  const method = `The best point of the curve: method ${best.method} with ${amount}${selection}.`;
  return { method, beta, evaluation: best, mistakes: [] };
}

/** Nothing for an open model, whose training measures nothing. */
export function measuredOf(content: ReportContent): Measured | undefined {
  switch (content.command) {
    case 'train':
      return content.assessment && ofTraining(content.model, content.assessment);
    case 'test': {
      const { findings, model, beta } = content;
      const mistakes = findings.mistakes.map((mistake) => withWords(model, mistake));
      return { ...findings, mistakes, beta, method: modelSentence(model) };
    }
    case 'score':
      return { ...content.findings, beta: content.beta, method: 'The given answers, scored against the true labels.' };
    case 'cv':
      return ofValidation(content.validation, content.findings, content.beta);
    case 'curve':
      return ofCurve(content.points, content.beta);
  }
}
