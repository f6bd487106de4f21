import { dot, line, text } from '@observablehq/plot';
import { html } from 'hono/html';
import { sum } from '../../base/arrays.js';
import { counted, grouped, percent } from '../../base/phrases.js';
import { type ReliabilityBin, reliabilityOf } from '../../metrics/confidence.js';
import { chart, percentAxis } from '../chart.js';
import type { Measured } from '../content.js';
import { figureTable, type Part, panel } from '../markup.js';

/** The table joins the diagram's bins into this many ranges. */
const RANGES = 5;

function pooled(bins: readonly ReliabilityBin[]): Pick<ReliabilityBin, 'documents' | 'confidence' | 'accuracy'> {
  const documents = sum(bins.map((bin) => bin.documents));
  const mean = (of: 'confidence' | 'accuracy'): number => sum(bins.map((bin) => bin.documents * bin[of])) / documents;
  return { documents, confidence: mean('confidence'), accuracy: mean('accuracy') };
}

function rangeRows(bins: readonly ReliabilityBin[]): string[][] {
  const rows = Array.from({ length: RANGES }, (_, range) => {
    const inRange = bins.filter(({ from, to }) => Math.floor((RANGES * (from + to)) / 2) === range);
    const { documents, confidence, accuracy } = pooled(inRange);
    const name = `${(100 * range) / RANGES}–${(100 * (range + 1)) / RANGES}%`;
    return documents === 0 ? [] : [name, grouped(documents), percent(confidence), percent(accuracy)];
  });
  return [['confidence', 'answers', 'sure', 'right'], ...rows.filter((row) => row.length > 0).reverse()];
}

export function reliabilityPanel({ tally }: Measured): Part {
  const bins = tally === undefined ? [] : reliabilityOf(tally);
  if (bins.length === 0) return undefined;
  const title = ({ documents, confidence, accuracy }: ReliabilityBin): string =>
    `${counted(documents, 'answer')}: ${percent(confidence)} sure, ${percent(accuracy)} right`;
  const corners = [
    [0.2, 0.9, 'too modest'],
    [0.8, 0.1, 'too sure'],
  ];
  const diagram = chart('Reliability diagram', {
    x: percentAxis('how sure'),
    y: percentAxis('how often right'),
    r: { range: [2, 11] },
    marks: [
      line([0, 1], { x: (end) => end, y: (end) => end, stroke: 'var(--quiet)', strokeDasharray: '4', strokeWidth: 1 }),
      text(corners, { text: '2', fill: 'var(--quiet)' }),
      dot(bins, { x: 'confidence', y: 'accuracy', r: 'documents', fill: 'var(--accent)', fillOpacity: 0.85, title }),
    ],
  });
  const { confidence, accuracy } = pooled(bins);
  const note = `On average ${tally?.multiLabel ? 'the best label' : 'an answer'} is ${percent(confidence)} sure and ${percent(accuracy)} right. Honest confidence lies on the dashed line; a larger dot holds more answers.`;
  const body = html`<div class="pair">${diagram}${figureTable('Accuracy by confidence', rangeRows(bins))}</div>`;
  return panel('Can the confidence be believed?', note, body);
}
