// Draws an answer with its reasons.
import { percent } from '../../base/phrases.js';
import type { Explanation } from '../../model/explain/explanation.js';
import type { Prediction } from '../../model/prediction.js';
import { element, nameElement, one } from '../../web/browser/dom.js';

export type ExplainedPrediction = Explanation & { prediction: Prediction };

export const MOST_ROWS = 8;

const ABSTENTIONS: Record<string, string> = {
  'no-evidence': 'The model knows nothing in this text.',
  'low-confidence': 'The model is not sure enough.',
  unfamiliar: 'This text is unlike those that the model learned from.',
};

const chance = (probability: number): string => (probability > 0.999 ? '>99.9%' : percent(probability));
const signed = (value: number): string => (value < 0 ? '−' : '+') + Math.abs(value).toFixed(2);

/** `length` is from 0 to 1. */
function row(text: string, length: number, kind: string, figure: string): HTMLElement {
  const bar = element('span', { className: `bar ${kind}` });
  bar.style.width = `${100 * length}%`;
  return element('li', {}, nameElement(text), bar, element('span', {}, figure));
}

function card(className: string, title: (Node | string)[], rows: HTMLElement[]): HTMLElement[] {
  if (rows.length === 0) return [];
  return [
    element('section', { className: `card ${className}` }, element('h2', {}, ...title), element('ol', {}, ...rows)),
  ];
}

function reasonsCard(title: (Node | string)[], terms: Explanation['terms']): HTMLElement[] {
  const strongest = terms.slice(0, MOST_ROWS);
  const scale = Math.abs(strongest[0]?.contribution) || 1;
  const rows = strongest.map(({ term, contribution }) =>
    row(term, Math.abs(contribution) / scale, contribution < 0 ? 'against' : '', signed(contribution)),
  );
  return card('reasons', title, rows);
}

function givenLabels({ predicted, predictedLabels, abstained }: Prediction): string[] {
  if (abstained) return [];
  return predictedLabels ?? (predicted === null ? [] : [predicted]);
}

function cardsOf({ prediction, best, against, terms, labels }: ExplainedPrediction): HTMLElement[] {
  const given = givenLabels(prediction);
  const ranked = (prediction.top ?? []).map(({ label, probability }) =>
    row(label, probability, given.includes(label) ? '' : 'not-given', chance(probability)),
  );
  const rival = against === null ? [] : [' rather than ', nameElement(against)];
  const reasons = labels
    ? labels
        .filter(({ label }) => given.includes(label))
        .flatMap(({ label, terms }) => reasonsCard(['Why ', nameElement(label)], terms))
    : reasonsCard([given.length > 0 ? 'Why ' : 'Why it leans to ', nameElement(best), ...rival], terms);
  return [...card('likeliest', ['Likeliest labels'], ranked), ...reasons];
}

function show(verdict: (Node | string)[], note: string, cards: HTMLElement[]): void {
  one('#verdict').replaceChildren(...verdict);
  one('#note').textContent = note;
  one('#details').replaceChildren(...cards);
}

export function showAnswer(answer: ExplainedPrediction): void {
  const { abstained, confidence } = answer.prediction;
  const cards = abstained === 'no-evidence' ? [] : cardsOf(answer);
  const names = givenLabels(answer.prediction).flatMap((label) => [', ', nameElement(label)]);
  if (abstained) show(['No answer'], ABSTENTIONS[abstained], cards);
  else show(names.length > 0 ? names.slice(1) : ['No label applies'], `Confidence ${chance(confidence)}`, cards);
}

export function clearAnswer(): void {
  show([], '', []);
}
