import { dot, line } from '@observablehq/plot';
import { html } from 'hono/html';
import type { CrossValidation } from '../../evaluate/cross-validation/cross-validate.js';
import type { CurvePoint } from '../../evaluate/curve/curve.js';
import { meritName, meritOf } from '../../metrics/wording.js';
import { chart, PERCENT_AXIS } from '../chart.js';
import { type Html, panel, plainTable } from '../markup.js';
import { comparisonRows, curveRows, foldRows, methodRows } from '../result-rows.js';

const HUES = [255, 55, 150, 330, 195, 95, 20, 295];

export function validationPanels(validation: CrossValidation, beta: number): Html {
  const { results } = validation;
  const folds = foldRows(validation, beta);
  const methods = [
    plainTable('Methods', methodRows(validation, beta)),
    plainTable('Pairs of methods', comparisonRows(validation)),
  ];
  return html`${results.length > 1 && panel('Methods compared', 'All were tested on the same rows. The other panels are about the best.', methods)}
${results[0].folds.length > 1 && panel('Each fold', `How far the result moves with the choice of rows: ${folds.title}.`, plainTable('Folds', folds.rows))}`;
}

export function curvePanel(points: readonly CurvePoint[], beta: number): Html {
  const nameOf = ({ method, by }: CurvePoint): string => (by === null ? method : `${method}, by ${by}`);
  const names = [...new Set(points.map(nameOf))];
  // Past the last hue, each round of colours is darker than the one before.
  const colours = names.map(
    (_, at) => `oklch(${0.64 - 0.12 * Math.floor(at / HUES.length)} 0.16 ${HUES[at % HUES.length]})`,
  );
  const axis = points[0].by === null ? 'training rows' : 'selected terms';
  const drawn = (measure: string, y: (point: CurvePoint) => number): Html =>
    chart(`${measure} against ${axis}`, {
      x: { type: 'log', label: axis, labelAnchor: 'center', labelArrow: 'none', ticks: 4, tickFormat: '~s' },
      y: { ...PERCENT_AXIS, nice: 5, label: measure },
      color: { domain: names, range: colours },
      marks: [
        line(points, { x: 'x', y, stroke: nameOf, strokeWidth: 2 }),
        dot(points, { x: 'x', y, fill: nameOf, r: 3.5 }),
      ],
    });
  const legend = names.map((name, at) => html`<li><i style="background:${colours[at]}"></i>${name}</li>`);
  const charts = [drawn(meritName(points[0], beta), meritOf), drawn(`macro F${beta}`, ({ macro }) => macro.f)];
  const [title, note] =
    points[0].by === null
      ? ['Would more data help?', 'If a curve still climbs at its right end, it would.']
      : ['How many terms are needed?', 'Past the highest point of a curve, more terms only make the model larger.'];
  const body = html`<ul class="legend">${legend}</ul><div class="pair">${charts}</div><details><summary>The figures</summary>${plainTable('Points of the curves', curveRows(points, beta))}</details>`;
  return panel(title, note, body);
}
