import { html } from 'hono/html';
import { sum } from '../../base/arrays.js';
import { counted, grouped, percent } from '../../base/phrases.js';
import type { Evaluation } from '../../metrics/evaluation.js';
import { commonestConfusions } from '../../metrics/weaknesses.js';
import { widthOf } from '../../node/text-width.js';
import type { Html } from '../../web/page.js';
import type { Measured } from '../content.js';
import type { Examples } from '../examples.js';
import { isolated, type Part, panel, quote, scroller } from '../markup.js';

const MOST_IN_WHOLE_MAP = 20;
/** With a column for the others, these just fit a phone at a width that a finger can hit. */
const MOST_IN_PART = 12;
const MOST_IN_ROOMY_MAP = 6;
const MOST_PAIRS = 10;
/** How many characters fit side by side. Where the names need more, numbers head the columns. */
const HEADING_WIDTH = { desktop: 90, phone: 44 };

/** A cell of the matrix, by the positions of the true label and of the answer. */
type Cell = readonly [row: number, column: number];

/** Draws the counts of one evaluation's matrix. */
class Matrix {
  readonly labels: Evaluation['labels'];
  /** Those off the diagonal that are not empty, largest first. */
  readonly cells: readonly Cell[];
  readonly #counts: readonly (readonly number[])[];
  readonly #examples: Examples;

  constructor(evaluation: Evaluation, counts: readonly (readonly number[])[], examples: Examples) {
    const positions = new Map(evaluation.labels.map(({ label }, at) => [label, at]));
    const positionOf = (label: string): number => positions.get(label) as number;
    this.labels = evaluation.labels;
    this.cells = commonestConfusions(evaluation).map(({ truth, answer }) => [positionOf(truth), positionOf(answer)]);
    this.#counts = counts;
    this.#examples = examples;
  }

  count([row, column]: Cell): number {
    return this.#counts[row][column];
  }

  /** Of the documents that truly have the row's label. */
  share(cell: Cell): number {
    return this.count(cell) / (this.labels[cell[0]].support || 1);
  }

  /** Each pair of labels once, by its mistakes in both directions, and in the direction that has more. */
  pairs(): Cell[] {
    const both = ([row, column]: Cell): number => this.count([row, column]) + this.count([column, row]);
    const leads = ([row, column]: Cell): boolean =>
      (this.count([row, column]) - this.count([column, row]) || column - row) > 0;
    return this.cells.filter(leads).sort((a, b) => both(b) - both(a));
  }

  /** A cell's count, which opens its examples. */
  opener(cell: Cell): Html | string {
    const [truth, answer] = cell.map((at) => this.labels[at].label);
    const count = this.count(cell);
    const title = `${isolated(truth)} taken for ${isolated(answer)}: ${counted(count, 'document')}, ${percent(this.share(cell))} of the label`;
    return this.#examples.opener([truth, answer], title, count, grouped(count));
  }
}

/** Of many labels, those of the worst pairs and of the largest single cells, in turn. Each stands near its partner. */
function shownLabels(matrix: Matrix): number[] {
  if (matrix.labels.length <= MOST_IN_WHOLE_MAP) return [...matrix.labels.keys()];
  let shown = new Set<number>();
  for (const cell of matrix.pairs().flatMap((pair, at) => [pair, matrix.cells[at]])) {
    const grown = new Set([...shown, ...cell]);
    if (grown.size > MOST_IN_PART) break;
    shown = grown;
  }
  return [...shown];
}

function legend(worst: number): Html {
  const scale = (kind: string, name: string, most: number): Html =>
    html`<li>${name} <span>0%<i class="scale ${kind}"></i>${Math.ceil(100 * most - 1e-9)}%</span></li>`;
  return html`<ul class="legend note"><li>Share of the row’s documents:</li>${scale('true', 'right', 1)}${worst > 0 && scale('wrong', 'mistaken', worst)}</ul>`;
}

/** Mistakes have a colour scale of their own, because beside the right answers they would all look pale. */
function heatMap(matrix: Matrix, shown: readonly number[]): Html {
  const { labels } = matrix;
  const cellsOf = (row: number): Cell[] => shown.map((column) => [row, column]);
  const worst = Math.max(...shown.flatMap(cellsOf).map((cell) => (cell[0] === cell[1] ? 0 : matrix.share(cell))));
  const rests = shown.map((row) => labels[row].support - sum(cellsOf(row).map((cell) => matrix.count(cell))));
  const restName = rests.some((rest) => rest > 0) && (shown.length < labels.length ? 'rest' : 'none');
  const columns = shown.length + (restName ? 1 : 0);
  const width = columns * (1 + Math.max(...shown.map((at) => widthOf(labels[at].label))));
  const numbering = width > HEADING_WIDTH.desktop ? 'numbered' : width > HEADING_WIDTH.phone && 'numbered-on-phone';

  function cellOf(cell: Cell): Html {
    const [count, share] = [matrix.count(cell), matrix.share(cell)];
    if (count === 0) return html`<td></td>`;
    if (cell[0] === cell[1])
      return html`<td class="true" style="--strength:${share.toFixed(2)}">${grouped(count)}</td>`;
    return html`<td class="wrong" style="--strength:${(share / worst).toFixed(2)}">${matrix.opener(cell)}</td>`;
  }
  const heads = shown.map((position, at) => {
    const { label } = labels[position];
    return html`<th scope="col" title="${isolated(label)}"><b>${at + 1}</b>${quote(label)}</th>`;
  });
  const rows = shown.map((row, at) => {
    const name = html`<span>${quote(labels[row].label)} <b>${at + 1}</b></span>`;
    const rest = restName && html`<td>${rests[at] > 0 && grouped(rests[at])}</td>`;
    return html`<tr><th scope="row">${name}</th>${cellsOf(row).map(cellOf)}${rest}</tr>`;
  });
  const digits = grouped(Math.max(...shown.map((at) => labels[at].support))).length;
  const table = html`<table class="heat ${columns > MOST_IN_ROOMY_MAP && 'dense'} ${numbering}" style="--columns:${columns};--digits:${digits}">
<thead><tr><td>true label ↓ answer →</td>${heads}${restName && html`<th scope="col">${restName}</th>`}</tr></thead><tbody>${rows}</tbody></table>`;
  return html`${scroller('Confusion matrix', table)}${legend(worst)}`;
}

function pairsTable(matrix: Matrix): Html {
  const rows = matrix
    .pairs()
    .slice(0, MOST_PAIRS)
    .map(([row, column]) => {
      const [truth, answer] = [row, column].map((at) => quote(matrix.labels[at].label));
      return html`<tr><th scope="row"><span>${truth}</span> <span><span class="note">taken for</span> ${answer}</span></th><td>${matrix.opener([row, column])}</td><td>${matrix.opener([column, row])}</td></tr>`;
    });
  return html`<table class="figures pairs"><thead><tr><th scope="col">The most confused pairs</th><th scope="col">times</th><th scope="col">the reverse</th></tr></thead><tbody>${rows}</tbody></table>`;
}

export function confusionPanel({ evaluation, mistakes }: Measured, examples: Examples): Part {
  if (evaluation.confusion === undefined) return undefined;
  const matrix = new Matrix(evaluation, evaluation.confusion.matrix, examples);
  const shown = shownLabels(matrix);
  if (shown.length === 0) return undefined;
  const { length } = evaluation.labels;
  const isPart = shown.length < length;
  const note = html`${isPart && `The ${shown.length} labels, of ${grouped(length)}, that are in the worst confusions. `}Each row is a true label, and each column an answer, in the same order. ${isPart && '“Rest” counts the answers that have no column. '}${mistakes.length > 0 && html`<span class="on-screen">Choose a mistake to read its examples.</span>`}`;
  return panel('What is taken for what', note, [heatMap(matrix, shown), isPart && pairsTable(matrix)]);
}
