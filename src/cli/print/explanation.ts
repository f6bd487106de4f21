import { styleText } from 'node:util';
import { sum } from '../../base/arrays.js';
import type { Document } from '../../base/documents.js';
import { counted, grouped, percent } from '../../base/phrases.js';
import { printable } from '../../base/printable.js';
import { bestFirst } from '../../model/decision.js';
import { type Explanation, explain, explainLabel } from '../../model/explain/explanation.js';
import { type MarkedText, piecesOf } from '../../model/explain/marked-text.js';
import { type Working, workingOf } from '../../model/explain/working.js';
import type { Model } from '../../model/model.js';
import type { Prediction } from '../../model/prediction.js';
import { paragraphs } from './evaluation.js';
import { bar, table } from './table.js';

const MOST_LABELS_IN_WORKING = 5;
const REASONS = {
  unfamiliar: 'the text is unlike those that the model was trained on',
  'no-evidence': 'it knows nothing in this text',
  'low-confidence': 'it is not sure enough',
};

/** The underline tells the sides apart without colour. Into a pipe, the text is plain. */
function painted(text: string, strength: number): string {
  if (strength === 0) return text;
  const side = strength > 0 ? (['green'] as const) : (['red', 'underline'] as const);
  const styles = Math.abs(strength) >= 0.5 ? [...side, 'bold' as const] : [...side];
  // One at a time, because Node 20 applies a list of styles even to a pipe.
  return styles.reduce((styled: string, style) => styleText(style, styled), text);
}

function paintedText(marked: MarkedText): string {
  return piecesOf(marked)
    .map(({ text, strength }) => painted(printable(text), strength))
    .join('');
}

function abstention({ abstained }: Prediction): string {
  return abstained ? `The model gives no answer: ${REASONS[abstained]}.\n` : '';
}

function signed(value: number): string {
  return `${value < 0 ? '-' : '+'}${Math.abs(value).toFixed(3)}`;
}

/** `total` names the sum in the last row. */
function contributionTable({ best, against, bias, terms, margin }: Explanation, most: number, total: string): string {
  const others = terms.slice(most).map(({ contribution }) => contribution);
  const parts = [
    ...terms.slice(0, most),
    ...(others.length > 0 ? [{ term: `(${counted(others.length, 'other')})`, contribution: sum(others) }] : []),
    { term: '(bias)', contribution: bias },
  ];
  const largest = parts.reduce((so, { contribution }) => Math.max(so, Math.abs(contribution)), Number.MIN_VALUE);
  const rows = parts.map(({ term, contribution }) => [
    term,
    signed(contribution),
    contribution === 0 ? '' : contribution > 0 ? best : (against ?? ''),
    bar(Math.abs(contribution) / largest),
  ]);
  return table([['term', 'adds', 'for'], ...rows, [total, signed(margin)]], { align: 'lrll', widest: 40 });
}

function workingTable(
  labels: readonly string[],
  { priors, terms, logAbsent, logJoints }: Working,
  most: number,
): string {
  const shown = bestFirst([...labels.keys()], logJoints).slice(0, MOST_LABELS_IN_WORKING);
  const cells = (of: (label: number) => number): string[] => shown.map((label) => of(label).toPrecision(6));
  const others = terms.slice(most);
  const logOthers = (label: number): number =>
    sum(others.map(({ times, likelihoods }) => times * Math.log(likelihoods[label])));
  return table(
    [
      ['Naive Bayes', 'times', ...shown.map((label) => labels[label])],
      ['prior', '', ...cells((label) => priors[label])],
      ...terms
        .slice(0, most)
        .map(({ term, times, likelihoods }) => [
          `P(${term} | label)`,
          grouped(times),
          ...cells((label) => likelihoods[label]),
        ]),
      ...(others.length > 0 ? [[`ln P of ${counted(others.length, 'other term')}`, '', ...cells(logOthers)]] : []),
      ...(logAbsent ? [['ln P that the rest are absent', '', ...cells((label) => logAbsent[label])]] : []),
      ['ln joint', '', ...cells((label) => logJoints[label])],
    ],
    { align: 'l', widest: 40 },
  );
}

/** Labels do not compete here, so each is explained by itself. Where none is given, the nearest one is. */
function formatEachLabel({ classifier }: Model, document: Document, prediction: Prediction, most: number): string {
  const { best, predictedLabels: given = [], confidence } = prediction;
  const parts = (given.length > 0 ? given : [best]).flatMap((label) => {
    const { explanation, ...marked } = explainLabel(classifier, document, label);
    const { bias, terms, score } = explanation;
    return [
      `Why ${given.length > 0 ? '' : 'not '}${painted(printable(label), 1)}:\n${paintedText(marked)}`,
      contributionTable({ best: label, against: `not ${label}`, bias, terms, margin: score }, most, 'score'),
    ];
  });
  const answer = `Labels: ${printable(given.join(', ')) || 'none'} (confidence ${percent(confidence)})`;
  return paragraphs(abstention(prediction) + answer, ...parts);
}

/** The answer, the text in colour, and the sums behind it. Terms after the first `most` are added up. */
export function formatExplanation(model: Model, document: Document, most: number): string {
  const prediction = model.predict(document);
  if (model.multiLabel) return formatEachLabel(model, document, prediction, most);
  const { explanation, ...marked } = explain(model.classifier, document);
  const { best, against } = explanation;
  const rival = against === null ? '' : ` rather than ${painted(printable(against), -1)}`;
  const working = workingOf(model, document);
  return paragraphs(
    paintedText(marked),
    `${abstention(prediction)}${painted(printable(best), 1)}${rival} (confidence ${percent(prediction.confidence)})`,
    contributionTable(explanation, most, 'margin'),
    working && workingTable(model.labels, working, most),
  );
}
