import { html } from 'hono/html';
import { counted, percent } from '../../base/phrases.js';
import { type Evaluation, isMultiLabel } from '../../metrics/evaluation.js';
import { accuracyName, formatInterval } from '../../metrics/wording.js';
import type { Html } from '../../web/page.js';
import type { Measured } from '../content.js';
import { bar, type Tile, tiles } from '../markup.js';

type GaugeRow = [name: string, value: number, style: Parameters<typeof bar>[1]];

/** Bars to compare at a glance. The text around them has the same figures, so a screen reader skips them. */
export function gauge(...rows: GaugeRow[]): Html {
  const drawn = rows.map(
    ([name, value, style]) => html`<span>${name}</span>${bar(value, style)}<b>${percent(value)}</b>`,
  );
  return html`<div class="gauge" aria-hidden="true">${drawn}</div>`;
}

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

function tilesOf({ evaluation, beta }: Measured): Tile[] {
  const { micro, macro, kappa, sampleF, precisionAt1, calibrationError, answered, outside } = evaluation;
  const rate = (value: number | undefined, name: string, meaning: string): Tile[] =>
    value === undefined ? [] : [[percent(value), name, meaning]];
  const ofAnswered =
    answered.coverage > 0
      ? `${percent(answered.accuracy)} of these are ${isMultiLabel(evaluation) ? 'exactly ' : ''}right`
      : 'it gives no answer';
  const ranking =
    outside?.rocAuc === undefined
      ? ''
      : `; familiarity tells them apart with a ROC AUC of ${outside.rocAuc.toFixed(2)}`;
  return [
    ...rate(isMultiLabel(evaluation) ? micro.f : undefined, `micro F${beta}`, 'every decision counts the same'),
    ...rate(macro.f, `macro F${beta}`, 'every label counts the same, however rare'),
    ...rate(sampleF, `sample F${beta}`, 'every document counts the same'),
    ...rate(precisionAt1, 'precision at 1', 'how often the best label is a true one'),
    [kappa.toFixed(2), 'kappa', 'agreement with the truth, where chance gives 0'],
    ...rate(calibrationError, 'calibration error', 'the mean gap between confidence and accuracy'),
    ...rate(answered.coverage < 1 ? answered.coverage : undefined, 'answered', ofAnswered),
    ...rate(
      outside?.refused,
      'refused',
      `of the ${counted(outside?.documents ?? 0, 'document')} outside the labels${ranking}`,
    ),
  ];
}

/** How good, against what, and how sure that is. */
export function verdict(measured: Measured): Html {
  const { evaluation, method } = measured;
  const { documents, outside, accuracy, interval, majorityBaseline } = evaluation;
  if (documents === 0 && outside !== undefined) {
    return html`<h1>Refuses ${percent(outside.refused)} of the texts that fit no label</h1>
<p class="lead">Measured on ${counted(outside.documents, 'document')}, none of which should get an answer.</p><p class="note">${method}</p>`;
  }
  const bars = gauge(
    [accuracyName(evaluation), accuracy, { interval }],
    ['baseline', majorityBaseline, { kind: 'baseline' }],
  );
  return html`${sentences(evaluation)}${bars}${tiles(tilesOf(measured))}<p class="note">${method}</p>`;
}
