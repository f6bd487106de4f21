import { html } from 'hono/html';
import { sum } from '../../base/arrays.js';
import { counted, grouped, percent } from '../../base/phrases.js';
import { printable } from '../../base/printable.js';
import type { Evaluation } from '../../metrics/evaluation.js';
import { commonestConfusions } from '../../metrics/weaknesses.js';
import type { Measured } from '../content.js';
import { type Html, type Part, panel, quote, scroller } from '../markup.js';
import type { Samples } from './mistakes.js';

const MOST_IN_WHOLE_MAP = 20;
const MOST_IN_PART = 12;
const MOST_IN_ROOMY_MAP = 8;
/** More than this in all the column headings would not fit a phone side by side. */
const MOST_UPRIGHT_CHARACTERS = 32;

/** Of many labels, those of the commonest confusions, so that each stands near its partner. */
function shownLabels(evaluation: Evaluation): number[] {
  const labels = evaluation.labels.map(({ label }) => label);
  if (labels.length <= MOST_IN_WHOLE_MAP) return [...labels.keys()];
  const shown = new Set<string>();
  for (const { truth, answer } of commonestConfusions(evaluation)) {
    if (shown.size < MOST_IN_PART) shown.add(truth).add(answer);
  }
  return Array.from(shown, (label) => labels.indexOf(label));
}

/** The heat map. Mistakes have a colour scale of their own, because beside the right answers they would all look pale. */
export function confusionPanel({ evaluation, mistakes }: Measured, samples: Samples): Part {
  const { confusion, labels } = evaluation;
  if (confusion === undefined) return undefined;
  const { matrix } = confusion;
  const shown = shownLabels(evaluation);
  if (shown.length === 0) return undefined;
  const isPart = shown.length < labels.length;
  const shareOf = (row: number, column: number): number => matrix[row][column] / (labels[row].support || 1);
  const worst = Math.max(...shown.flatMap((row) => shown.map((column) => (row === column ? 0 : shareOf(row, column)))));
  const rests = shown.map((row) => labels[row].support - sum(shown.map((column) => matrix[row][column])));
  const hasRests = rests.some((rest) => rest > 0);

  function cell(row: number, column: number): Html {
    const [count, share] = [matrix[row][column], shareOf(row, column)];
    if (count === 0) return html`<td></td>`;
    if (row === column) return html`<td class="true" style="--strength:${share.toFixed(2)}">${grouped(count)}</td>`;
    const pair = [labels[row].label, labels[column].label];
    const title = `${pair[0]} taken for ${pair[1]}: ${counted(count, 'document')}, ${percent(share)} of the label`;
    return html`<td class="wrong" style="--strength:${(share / worst).toFixed(2)}">${samples.opener(pair, title, grouped(count))}</td>`;
  }
  const heading = (label: string, scope: string): Html =>
    html`<th scope="${scope}" title="${printable(label)}"><span>${quote(label)}</span></th>`;
  const heads = [...shown.map((at) => labels[at].label), ...(hasRests ? [isPart ? '(others)' : '(none)'] : [])];
  const rows = shown.map(
    (row, at) =>
      html`<tr>${heading(labels[row].label, 'row')}${shown.map((column) => cell(row, column))}${hasRests && html`<td>${rests[at] > 0 && grouped(rests[at])}</td>`}</tr>`,
  );
  const table = html`<table class="heat ${heads.length > MOST_IN_ROOMY_MAP && 'dense'} ${heads.join('').length > MOST_UPRIGHT_CHARACTERS && 'turned'}">
<thead><tr><td class="axes">answer →<br>truth ↓</td>${heads.map((label) => heading(label, 'col'))}</tr></thead><tbody>${rows}</tbody></table>`;
  const note = html`${isPart && `The ${shown.length} most confused of ${grouped(labels.length)} labels. `}Each row is a true label: <mark class="true">right answers</mark> lie on the diagonal, <mark class="wrong">mistakes</mark> beside it. ${mistakes.length > 0 && html`<span class="on-screen">Choose a mistake to read its examples.</span>`}`;
  return panel('What is taken for what', note, scroller('Confusion matrix', table));
}
