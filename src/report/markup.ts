import { html } from 'hono/html';
import { sum } from '../base/arrays.js';
import { grouped, percent } from '../base/phrases.js';
import { printable } from '../base/printable.js';
import type { Html } from '../web/page.js';

/** A part of the page, or nothing where there is nothing to show. */
export type Part = Html | undefined;

/** What a command puts on the page. */
export interface Sheet {
  /** The page's heading, and what stands with it. */
  readonly head: Part;
  readonly panels: readonly Part[];
  /** Whether any of it quotes the user's texts. */
  readonly holdsText: boolean;
}

/** A user's text, which cannot reorder what stands around it. A long_label_like_this may break after an underscore. */
export function quote(text: string): Html {
  const [first, ...rest] = printable(text).split(/(?<=_)(?=[^_])/);
  return html`<bdi>${first}${rest.map((part) => html`<wbr>${part}`)}</bdi>`;
}

/** The same as `quote`, for an attribute, which can hold no markup. */
export function isolated(text: string): string {
  return `\u2068${printable(text)}\u2069`;
}

/** Labels, each in the colour of the class that `kindOf` gives it. */
export function chips(labels: readonly string[], kindOf: (label: string) => string = () => ''): Html {
  if (labels.length === 0) return html`no label`;
  return html`${labels.map((label) => html`<span class="chip ${kindOf(label)}">${quote(label)}</span> `)}`;
}

export function panel(title: string, note: string | Html, body: unknown): Html {
  return html`<section class="card"><h2>${title}</h2><p class="note">${note}</p>${body}</section>`;
}

/** A bar for a fraction, with a whisker for its interval. A figure must stand beside it, as it has no text. */
export function bar(
  fraction: number,
  { kind = '', interval }: { kind?: string; interval?: readonly number[] } = {},
): Html {
  const whisker = interval && html`<i style="left:${percent(interval[0])};right:${percent(1 - interval[1])}"></i>`;
  return html`<span class="track"><span class="${kind}" style="width:${percent(fraction)}"></span>${whisker}</span>`;
}

export type Tile = [figure: string, name: string, meaning: string];

export function tiles(figures: readonly Tile[]): Html {
  const items = figures.map(
    ([figure, name, meaning]) => html`<li><b>${figure}</b> ${name}<span class="note">${meaning}</span></li>`,
  );
  return html`<ul class="tiles">${items}</ul>`;
}

/** Where its content is too wide, this scrolls, also by keyboard, and the page's script shows the hint. */
export function scroller(name: string, content: Html): Html {
  const hint = html`<p class="note hint" hidden>Scroll sideways for the rest →</p>`;
  return html`<div class="wide">${hint}<div class="scroller" role="region" aria-label="${name}" tabindex="0">${content}</div></div>`;
}

/** A cell that is sorted by a number. */
export interface SortedCell {
  readonly value: number;
  readonly shown: string | Html;
}

type Cell = string | Html | SortedCell;

interface TableOptions {
  /** The headings sort the rows. All cells but the first must then be `SortedCell`s. */
  readonly sorts?: boolean;
  /** What the rows are, such as "label". With it, a long table starts folded and can be searched. */
  readonly noun?: string;
}

export const rateCell = (value: number): SortedCell => ({ value, shown: percent(value) });
export const countCell = (value: number, shown: string | Html = grouped(value)): SortedCell => ({ value, shown });

/** Whether a table has too many characters side by side for a phone, where each row then becomes a block. */
function isWide(rows: readonly (readonly Cell[])[]): boolean {
  const widthOf = (cell: Cell, wraps: boolean): number =>
    typeof cell === 'string' ? Math.max(...(wraps ? cell.split(' ') : [cell]).map(({ length }) => length)) : 10;
  const widths = rows[0].map((_, column) =>
    rows.reduce((widest, row, at) => Math.max(widest, widthOf(row[column] ?? '', at === 0 || column === 0)), 0),
  );
  return sum(widths) + widths.length > 38;
}

const FOLDED_ROWS = 12;

/** Folds a table of many rows, or a list of many `.item`s, and gives it a search box. */
export function folding(rows: number, noun: string, content: Html): Html {
  if (rows <= 2 * FOLDED_ROWS) return content;
  return html`<div data-fold="${FOLDED_ROWS}">
<input type="search" class="field" placeholder="Find a ${noun}" aria-label="Find a ${noun}">${content}
<p class="note found" role="status" data-none="No ${noun} matches."></p>
<button class="button unfold" aria-expanded="false">Show all ${grouped(rows)}</button></div>`;
}

/** A table whose first row holds the headings, and whose first column names the rows. */
export function figureTable(
  name: string,
  [header, ...rows]: readonly (readonly Cell[])[],
  { sorts, noun }: TableOptions = {},
): Html {
  function cellOf(cell: Cell, column: number): Html {
    // On a phone the headings are hidden, and a bare number would not say what it numbers.
    const heading = typeof cell === 'string' && /^\d+$/.test(cell) && html` data-heading="${header[0]}"`;
    if (column === 0) return html`<th scope="row"${heading}>${cell}</th>`;
    if (typeof cell !== 'object' || !('shown' in cell)) return html`<td data-name="${header[column]}">${cell}</td>`;
    return html`<td data-name="${header[column]}" data-value="${Number(cell.value.toFixed(6))}">${cell.shown}</td>`;
  }
  const head = header.map((cell) => html`<th scope="col">${sorts ? html`<button>${cell}</button>` : cell}</th>`);
  const body = rows.map((row) => html`<tr>${row.map(cellOf)}</tr>`);
  const kinds = ['figures', sorts && 'sortable', isWide([header, ...rows]) && 'stacks'].filter(Boolean).join(' ');
  const table = scroller(
    name,
    html`<table class="${kinds}"><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table>`,
  );
  return noun === undefined ? table : folding(rows.length, noun, table);
}
