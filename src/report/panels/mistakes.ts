import { html } from 'hono/html';
import { grouped, percent } from '../../base/phrases.js';
import type { Mistake } from '../../evaluate/test/mistakes.js';
import type { Measured } from '../content.js';
import type { Examples, ShownExample } from '../examples.js';
import { chips, type Part, panel } from '../markup.js';

const MOST_LISTED = 10;

/** A mistake belongs to each label that is wrongly given or missed, and to its cell of the confusion matrix. */
export function exampleOf({ id, text, words, truth, answer, confidence }: Mistake): ShownExample {
  const disputed = [...truth, ...answer].filter((label) => truth.includes(label) !== answer.includes(label));
  const hasCell = truth.length === 1 && answer.length === 1;
  const given = chips(answer, (label) => (truth.includes(label) ? '' : 'wrong'));
  const wanted = chips(truth, (label) => (answer.includes(label) ? '' : 'true'));
  const sureness = confidence === undefined ? undefined : confidence > 0.999 ? 'over 99.9%' : percent(confidence);
  return {
    id,
    text,
    words,
    heading: html`${wanted} taken for ${given}`,
    aside: sureness && `${sureness} sure`,
    groups: [...disputed.map((label) => [label]), ...(hasCell ? [disputed] : [])],
  };
}

/** The surest mistakes, and the dialog for the others. */
export function mistakesPanel({ mistakes, mistakeCount, isColouredInHindsight }: Measured, examples: Examples): Part {
  if (mistakes.length === 0) return undefined;
  const isRanked = mistakes[0].confidence !== undefined;
  const colours = mistakes.some(({ words }) => words)
    ? html`Words are coloured by how far they speak <mark class="wrong">for the wrong answer</mark> or <mark class="true">for the true label</mark>${isColouredInHindsight && ' in the saved model, which has since learned these texts'}.`
    : undefined;
  const note = html`${isRanked && 'A sure mistake is often a wrong label in the data. '}${colours}`;
  const held =
    mistakes.length < mistakeCount &&
    html`<p class="note held">This page holds ${grouped(mistakes.length)} of ${grouped(mistakeCount)} mistakes, with at most five for each pair of truth and answer.</p>`;
  const list = examples.list([...mistakes.keys()].slice(0, MOST_LISTED));
  return html`${panel(isRanked ? 'Surest mistakes' : 'Some mistakes', note, [list, held])}${examples.dialog(colours)}`;
}
