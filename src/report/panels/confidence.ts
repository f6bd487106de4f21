import { dot, line, text } from '@observablehq/plot';
import { html } from 'hono/html';
import { sum } from '../../base/arrays.js';
import { counted, percent } from '../../base/phrases.js';
import { type CoveragePoint, coverageOf, type ReliabilityBin, reliabilityOf } from '../../metrics/confidence.js';
import { accuracyName } from '../../metrics/wording.js';
import { chart, PERCENT_AXIS } from '../chart.js';
import type { Measured } from '../content.js';
import { type Html, type Part, panel } from '../markup.js';

/** Accuracy on fewer answers is mostly noise. */
const FEWEST_ANSWERS = 10;

function reliabilityPanel(bins: readonly ReliabilityBin[], isMultiLabel: boolean): Html {
  const mean = (of: 'confidence' | 'accuracy'): number =>
    sum(bins.map((bin) => bin.documents * bin[of])) / sum(bins.map((bin) => bin.documents));
  const title = ({ documents, confidence, accuracy }: ReliabilityBin): string =>
    `${counted(documents, 'answer')}: ${percent(confidence)} sure, ${percent(accuracy)} right`;
  const position = { x: 'confidence', y: 'accuracy' };
  const diagram = chart('Reliability diagram', {
    x: { ...PERCENT_AXIS, domain: [0, 1], label: 'how sure', labelAnchor: 'center' },
    y: { ...PERCENT_AXIS, domain: [0, 1], label: 'how often right' },
    r: { range: [2, 11] },
    marks: [
      line([0, 1], { x: (end) => end, y: (end) => end, stroke: 'var(--quiet)', strokeDasharray: '4', strokeWidth: 1 }),
      text(
        [
          [0.2, 0.9, 'too modest'],
          [0.8, 0.1, 'too sure'],
        ],
        { text: '2', fill: 'var(--quiet)' },
      ),
      dot(bins, { ...position, r: 'documents', fill: 'var(--accent)', fillOpacity: 0.85, title }),
    ],
  });
  const note = `On average ${isMultiLabel ? 'the best label' : 'an answer'} is ${percent(mean('confidence'))} sure and ${percent(mean('accuracy'))} right. Honest confidence lies on the dashed line; a larger dot holds more answers.`;
  return panel('Can the confidence be believed?', note, diagram);
}

function coveragePanel(points: readonly CoveragePoint[], measure: string): Html {
  const gapToHalfTheErrors = ({ accuracy }: CoveragePoint): number => Math.abs(accuracy - (1 + points[0].accuracy) / 2);
  const example = points
    .slice(1)
    .reduce((near, point) => (gapToHalfTheErrors(point) < gapToHalfTheErrors(near) ? point : near));
  const title = ({ threshold, coverage, accuracy }: CoveragePoint): string =>
    `--min-confidence ${threshold}: answers ${percent(coverage)}, ${percent(accuracy)} right`;
  const position = { x: 'coverage', y: 'accuracy' };
  const diagram = chart('Accuracy against coverage', {
    x: { ...PERCENT_AXIS, domain: [0, 1], label: 'share of documents answered', labelAnchor: 'center' },
    y: { ...PERCENT_AXIS, nice: 5, label: `${measure} on those` },
    marks: [
      line(points, { ...position, stroke: 'var(--accent)', strokeWidth: 2.5 }),
      dot(points, { ...position, r: 6, fill: 'transparent', title }),
      dot([example], { ...position, r: 5, fill: 'var(--accent)', stroke: 'var(--card)', title }),
    ],
  });
  const note = html`For example, with <code>--min-confidence ${example.threshold}</code> (the dot), ${percent(example.coverage)} of the documents get an answer, and ${percent(example.accuracy)} of these are right.`;
  return panel('What if it answers only when sure?', note, diagram);
}

export function confidencePanels({ tally, evaluation }: Measured): Part {
  if (tally === undefined) return undefined;
  const bins = reliabilityOf(tally);
  const points = coverageOf(tally).filter(
    ({ documents }, at, all) => documents >= FEWEST_ANSWERS && documents !== all[at - 1]?.documents,
  );
  const panels = [
    bins.length > 0 && reliabilityPanel(bins, tally.multiLabel),
    points.length > 1 && evaluation.errorRate > 0 && coveragePanel(points, accuracyName(evaluation)),
  ];
  return panels.some(Boolean) ? html`<div class="pair">${panels}</div>` : undefined;
}
