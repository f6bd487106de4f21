import { dot, line, type Markish, type SymbolType } from '@observablehq/plot';
import { html } from 'hono/html';
import type { CrossValidation } from '../../evaluate/cross-validation/cross-validate.js';
import type { CurvePoint } from '../../evaluate/curve/curve.js';
import { meritName, meritOf } from '../../metrics/wording.js';
import type { Html } from '../../web/page.js';
import { chart, percentAxis, swatch } from '../chart.js';
import { figureTable, panel } from '../markup.js';
import { comparisonRows, curveRows, foldRows, methodRows } from '../result-rows.js';

// The lists differ in length, so that even many curves each differ from the others in dash or symbol.
const HUES = [255, 55, 150, 330, 195, 95, 20, 295];
const DASHES = ['none', '7 4', '1 4', '10 4 1 4', '3 4'];
const SYMBOLS: SymbolType[] = ['circle', 'square', 'triangle', 'diamond', 'cross', 'star', 'wye'];

export function validationPanels(validation: CrossValidation, beta: number): Html {
  const { results } = validation;
  const folds = foldRows(validation, beta);
  const [[, , ...headings], ...pairs] = comparisonRows(validation);
  const leads = pairs.map(([ahead, behind, ...figures]) => [`${ahead} over ${behind}`, ...figures]);
  const methods = [
    figureTable('Methods', methodRows(validation, beta)),
    figureTable('Pairs of methods', [['lead', ...headings], ...leads]),
  ];
  return html`${results.length > 1 && panel('Methods compared', 'All were tested on the same rows. The other panels are about the best.', methods)}
${results[0].folds.length > 1 && panel('Each fold', `How far the result moves with the choice of rows: ${folds.title}.`, figureTable('Folds', folds.rows))}`;
}

/** The curve of this number through some points, with its symbol on those that are `marked`. */
function curve(number: number, points: number[][], marked: number[][] = points): Markish {
  const colour = `oklch(0.62 0.16 ${HUES[number % HUES.length]})`;
  return [
    line(points, { stroke: colour, strokeWidth: 2, strokeDasharray: DASHES[number % DASHES.length] }),
    dot(marked, { fill: colour, r: 4, symbol: SYMBOLS[number % SYMBOLS.length] }),
  ];
}

export function curvePanel(points: readonly CurvePoint[], beta: number): Html {
  const nameOf = ({ method, by }: CurvePoint): string => (by === null ? method : `${method}, by ${by}`);
  const names = [...new Set(points.map(nameOf))];
  const axis = points[0].by === null ? 'training rows' : 'selected terms';
  const sizes = points.map(({ x }) => x);
  const [least, most] = [Math.min(...sizes), Math.max(...sizes)];
  const domain = most < 4 * least ? [least / 2, most * 2] : [least, most];
  const drawn = (measure: string, y: (point: CurvePoint) => number): Html =>
    chart(`${measure} against ${axis}`, {
      x: { type: 'log', domain, label: axis, labelArrow: 'none', ticks: 4, tickFormat: '~s' },
      y: percentAxis(measure, points.map(y)),
      marks: names.map((name, at) =>
        curve(
          at,
          points.filter((point) => nameOf(point) === name).map((point) => [point.x, y(point)]),
        ),
      ),
    });
  const stroke = [0, 1].map((x) => [x, 0]);
  const legend = names.map((name, at) => html`<li>${swatch([curve(at, stroke, [[0.5, 0]])])}${name}</li>`);
  const charts = [drawn(meritName(points[0], beta), meritOf), drawn(`macro F${beta}`, ({ macro }) => macro.f)];
  const [title, note] =
    points[0].by === null
      ? ['Would more data help?', 'If a curve still climbs at its right end, it would.']
      : ['How many terms are needed?', 'Past the highest point of a curve, more terms only make the model larger.'];
  const table = figureTable('Points of the curves', curveRows(points, beta), { noun: 'method' });
  return panel(title, note, html`<ul class="legend">${legend}</ul><div class="pair">${charts}</div>${table}`);
}
