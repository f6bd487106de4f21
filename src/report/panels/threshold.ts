// Choosing how accurate the answers must be, and seeing how many texts then get one.
import { dot, line, text } from '@observablehq/plot';
import { html } from 'hono/html';
import { counted, percent } from '../../base/phrases.js';
import { assured } from '../../learn/thresholds/operating-points.js';
import { type CoveragePoint, coverageOf } from '../../metrics/confidence.js';
import type { Html } from '../../web/page.js';
import { chart, percentAxis } from '../chart.js';
import type { Measured } from '../content.js';
import { figureTable, type Part, panel } from '../markup.js';

/** Accuracy on fewer answers is mostly noise. */
const FEWEST_ANSWERS = 10;
const MOST_ROWS = 6;

/** In thousandths, with finer steps towards the top. */
const TARGETS = Array.from({ length: 999 }, (_, at) => at + 1).filter(
  (target) => target % (target < 950 ? 10 : target < 990 ? 5 : 1) === 0,
);
const ROUND_TARGETS = [500, 600, 700, 750, 800, 850, 900, 930, 950, 970, 980, 990, 995, 999].map((each) => each / 1000);

interface Choice extends CoveragePoint {
  readonly target: number;
}

const rightOf = ({ documents, accuracy }: CoveragePoint): number => Math.round(documents * accuracy);
const targetName = (target: number): string => percent(target).replace('.0%', '%');

/**
 * For each target in reach, the point that answers most, with the margin that `--precision` keeps. No other point
 * answers more at the same accuracy, since its margin would be narrower, and it would have been taken.
 */
function choicesOf(points: readonly CoveragePoint[]): Choice[] {
  return TARGETS.flatMap((thousandths) => {
    const target = thousandths / 1000;
    const at = points.findIndex(({ accuracy, documents }) => assured(accuracy, documents) >= target);
    return at > 0 ? [{ ...points[at], target }] : [];
  });
}

/** The choice that removes the largest share of the mistakes, less twice the share of the right answers that it loses. */
function suggestionOf(choices: readonly Choice[], all: CoveragePoint): Choice {
  const wrongOf = (point: CoveragePoint): number => point.documents - rightOf(point);
  const merit = (point: CoveragePoint): number => (2 * rightOf(point)) / rightOf(all) - wrongOf(point) / wrongOf(all);
  return choices.reduce((best, choice) => (merit(choice) >= merit(best) ? choice : best));
}

function storedNames({ stored }: Measured): string[] {
  const rounded = (threshold: number): number => Number(threshold.toPrecision(4));
  return [
    stored?.minConfidence ? `a threshold of ${rounded(stored.minConfidence)}` : '',
    stored?.minFamiliarity ? `a minimum familiarity of ${rounded(stored.minFamiliarity)}` : '',
    stored?.thresholds ? 'thresholds for single labels' : '',
  ].filter((name) => name !== '');
}

function storedSentence(measured: Measured): string {
  const names = storedNames(measured);
  if (names.length === 0) return measured.stored ? 'The model stores no threshold. ' : '';
  const { coverage, accuracy } = measured.evaluation.answered;
  const outcome = coverage > 0 ? `${percent(coverage)}, and ${percent(accuracy)} of these are right` : 'nothing';
  return `The model stores ${names.join(' and ')}, at which it answers ${outcome}. `;
}

function diagram(points: readonly CoveragePoint[], choices: readonly Choice[], measured: Measured): Html {
  const position = { x: 'coverage', y: 'accuracy' };
  const { answered } = measured.evaluation;
  const stored = storedNames(measured).length > 0 && answered.documents > 0 ? [answered] : [];
  return chart('Accuracy against coverage', {
    x: percentAxis('share of documents answered'),
    y: percentAxis(
      'accuracy on those',
      [...points, ...stored].map(({ accuracy }) => accuracy),
    ),
    marks: [
      line(points, { ...position, stroke: 'var(--accent)', strokeWidth: 2.5 }),
      dot(stored, { ...position, r: 5, symbol: 'diamond2', fill: 'var(--ink)' }),
      text(stored, { ...position, text: () => 'stored', textAnchor: 'end', dx: -12, dy: 4 }),
      dot(choices, { ...position, r: 6, fill: 'var(--accent)', stroke: 'var(--card)', className: 'choices' }),
    ],
  });
}

/** A slider over the choices. The page's script shows the one paragraph, and the one dot, of the choice. */
function control(choices: readonly Choice[], suggested: Choice, { storingCommand }: Measured): Html {
  const outcomes = choices.map((choice) => {
    const { target, threshold, coverage, accuracy } = choice;
    const command = storingCommand && html`<pre>${storingCommand} <code>--precision ${target}</code></pre>`;
    return html`<div class="outcome" ${choice !== suggested && 'hidden'}>
<p><b>${targetName(target)}</b> needs a confidence of ${threshold}. Then <b>${percent(coverage)}</b> of the documents get an answer, and ${percent(accuracy)} of these are right.</p>${command}</div>`;
  });
  const slider = html`<input type="range" max="${choices.length - 1}" value="${choices.indexOf(suggested)}" autocomplete="off">`;
  return html`<div class="chooser"><label class="on-screen">Target accuracy${slider}</label>${outcomes}</div>`;
}

function choiceRows(choices: readonly Choice[], suggested: Choice): string[][] {
  const round = choices.filter(({ target }) => ROUND_TARGETS.includes(target)).slice(-MOST_ROWS);
  // Targets that share a threshold get one row: that of the suggestion, or else of the highest.
  const byThreshold = new Map([...round, ...choices.slice(-1), suggested].map((choice) => [choice.threshold, choice]));
  const rows = [...byThreshold.values()]
    .sort((a, b) => a.target - b.target)
    .map(({ target, threshold, coverage, accuracy }) => [
      targetName(target),
      String(threshold),
      percent(coverage),
      percent(accuracy),
    ]);
  return [['target', 'threshold', 'answered', 'right'], ...rows];
}

export function thresholdPanel(measured: Measured): Part {
  const { tally, storingCommand } = measured;
  const points = (tally === undefined ? [] : coverageOf(tally)).filter(
    ({ documents }, at, all) => documents >= FEWEST_ANSWERS && documents !== all[at - 1]?.documents,
  );
  if (points.length < 2 || points[0].accuracy === 1) return undefined;
  const choices = choicesOf(points);
  const stored = storedSentence(measured);
  const title = 'What if it answers only when sure?';
  const drawn = diagram(points, choices, measured);
  if (choices.length === 0) {
    const note = `On ${counted(points[0].documents, 'answer')}, no threshold raises the accuracy by more than chance could.`;
    return panel(title, html`${stored}${note}`, drawn);
  }
  const suggested = suggestionOf(choices, points[0]);
  const note = html`${stored}Each target keeps a margin for the size of the data. ${storingCommand && html`To store a threshold, run the command below with this run’s other flags. To try one, pass it to <code>predict --min-confidence</code>.`}`;
  const table = figureTable('Thresholds for some targets', choiceRows(choices, suggested));
  return panel(title, note, html`${control(choices, suggested, measured)}<div class="pair">${drawn}${table}</div>`);
}
