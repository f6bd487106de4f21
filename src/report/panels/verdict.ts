import { html } from 'hono/html';
import { counted, percent } from '../../base/phrases.js';
import { type Evaluation, isMultiLabel } from '../../metrics/evaluation.js';
import { accuracyName, formatInterval } from '../../metrics/wording.js';
import type { Measured } from '../content.js';
import type { Html } from '../markup.js';

type Figure = [value: number, name: string, meaning: string];

function standing({ interval: [low, high], majorityBaseline }: Evaluation): string {
  if (low > majorityBaseline) return 'clearly better than';
  return high < majorityBaseline ? 'worse than' : 'too close to tell from';
}

function sentences(evaluation: Evaluation): Html {
  const { documents, accuracy, majorityBaseline, micro } = evaluation;
  const scope = `${counted(documents, 'document')}, with a 95% interval of ${formatInterval(evaluation)}`;
  const against = html`That is <strong>${standing(evaluation)}</strong> the ${percent(majorityBaseline)} of always giving the commonest`;
  return isMultiLabel(evaluation)
    ? html`<h1>Finds ${percent(micro.recall)} of the true labels, and ${percent(micro.precision)} of those it gives are right</h1>
<p class="lead">All of a document’s labels are exactly right in ${percent(accuracy)} of ${scope}. ${against} set.</p>`
    : html`<h1>Right ${percent(accuracy)} of the time</h1>
<p class="lead">Measured on ${scope}. ${against} label.</p>`;
}

function gauge(evaluation: Evaluation): Html {
  const { accuracy, majorityBaseline, interval } = evaluation;
  const whisker = html`<i style="left:${percent(interval[0])};right:${percent(1 - interval[1])}"></i>`;
  const row = (name: string, value: number, kind: string, mark?: Html): Html =>
    html`<span>${name}</span><span class="track"><span class="${kind}" style="width:${percent(value)}"></span>${mark}</span><b>${percent(value)}</b>`;
  return html`<div class="gauge" aria-hidden="true">${row(accuracyName(evaluation), accuracy, 'own', whisker)}${row('baseline', majorityBaseline, 'baseline')}</div>`;
}

function figuresOf({ evaluation, beta }: Measured): Figure[] {
  const { micro, macro, precisionAt1, calibrationError, answered } = evaluation;
  const figures: Figure[] = [];
  if (precisionAt1 !== undefined) {
    figures.push(
      [precisionAt1, 'precision at 1', 'how often the best label is a true one'],
      [micro.f, `micro F${beta}`, 'every decision counts the same'],
    );
  }
  figures.push([macro.f, `macro F${beta}`, 'every label counts the same, however rare']);
  if (calibrationError !== undefined) {
    figures.push([calibrationError, 'calibration error', 'the mean gap between confidence and accuracy']);
  }
  const ofAnswered = answered.coverage > 0 ? `${percent(answered.accuracy)} of these are right` : 'it gives no answer';
  if (answered.coverage < 1) figures.push([answered.coverage, 'answered', ofAnswered]);
  return figures;
}

/** How good, against what, and how sure that is. */
export function verdict(measured: Measured): Html {
  const figures = figuresOf(measured).map(
    ([value, name, meaning]) => html`<li><b>${percent(value)}</b> ${name}<span class="note">${meaning}</span></li>`,
  );
  return html`${sentences(measured.evaluation)}${gauge(measured.evaluation)}<ul class="tiles">${figures}</ul>
<p class="note">${measured.method}</p>`;
}
