// The page of `shares`: how common each label is, with its interval.
import { html } from 'hono/html';
import { counted, grouped, percent } from '../../base/phrases.js';
import type { Shares } from '../../evaluate/shares/shares.js';
import { formatInterval } from '../../metrics/wording.js';
import type { Html } from '../../web/page.js';
import { bar, figureTable, folding, type Part, panel, quote, type Sheet } from '../markup.js';
import type { Privacy } from '../privacy.js';

export interface SharesContent {
  readonly shares: Shares;
  /** The column of `by`. */
  readonly column?: string;
}

type Share = Shares['labels'][number];

/** Each label has a bar for each group, and a page with more bars than this is of use to nobody. */
const MOST_BARS = 2000;

/** Bars on one scale, whose whole width stands for `scale`. */
function sharesTable(
  heading: Html | string,
  rows: readonly (readonly [name: Html | string, share: Share])[],
  scale: number,
): Html {
  const body = rows.map(([name, { share, low, high }]) => {
    const drawn = bar(share / scale, { interval: [low / scale, high / scale] });
    return html`<tr><th scope="row">${name}</th><td><div>${drawn}<b>${percent(share)}</b></div></td><td>${formatInterval({ interval: [low, high] })}</td></tr>`;
  });
  return html`<table class="shares"><thead><tr><th scope="col">${heading}</th><th scope="col">share</th><th scope="col">95% interval</th></tr></thead><tbody>${body}</tbody></table>`;
}

function scaleOf(shares: readonly Share[]): number {
  return shares.reduce((most, { high }) => Math.max(most, high), 0.01);
}

function groupsPanel(
  { shares: { by, labels }, column = '' }: SharesContent,
  order: readonly number[],
  privacy: Privacy,
): Part {
  if (by === undefined) return undefined;
  const names = by.map(({ value }) => (value === '' ? '(empty)' : quote(privacy.value(value))));
  const shown = order.slice(0, Math.max(1, Math.floor(MOST_BARS / by.length)));
  const scale = scaleOf(shown.flatMap((at) => by.map((group) => group.labels[at])));
  const tables = shown.map((at) => {
    const rows = by.map((group, row) => [names[row], group.labels[at]] as const);
    return html`<div class="item"><h3>${quote(labels[at].label)}</h3>${sharesTable(quote(column), rows, scale)}</div>`;
  });
  const sizes = by.map(({ documents, labelled }, row) => [names[row], grouped(documents), grouped(labelled)]);
  const part =
    shown.length < order.length && ` These are the ${shown.length} commonest of ${grouped(order.length)} labels.`;
  const note = html`Each label’s share of the rows with each value of ${quote(column)}, all on one scale. Where intervals overlap widely, a gap may be chance.${part}`;
  return panel('Each group', note, [
    figureTable('Rows of each group', [['value', 'rows', 'labelled'], ...sizes], { noun: 'value' }),
    folding(tables.length, 'label', html`${tables}`),
  ]);
}

/** How sure the largest share is. */
function certaintyOf({ documents, labelled, labels }: Shares, largest: Share): string {
  if (labelled === documents) return `All ${counted(documents, 'row')} are labelled, so the shares are counted.`;
  const { low, high } = largest;
  const rivals = labels.filter((other) => other !== largest && other.high > low).length;
  const overlap = `, which overlaps ${rivals === 1 ? 'that' : 'those'} of ${counted(rivals, 'other label')}`;
  return [
    `Its 95% interval is ${formatInterval({ interval: [low, high] })}${rivals > 0 ? overlap : ''}.`,
    `Of the ${counted(documents, 'row')}, ${grouped(labelled)} are labelled.`,
    'A model counts the others, and its mistakes on the labelled rows correct that count.',
    'The intervals hold if the labelled rows are a random part.',
  ].join(' ');
}

export function sharesSheet(content: SharesContent, privacy: Privacy): Sheet {
  const { labels } = content.shares;
  const order = [...labels.keys()].sort((a, b) => labels[b].share - labels[a].share);
  const largest = labels[order[0]];
  const head = html`<h1>${quote(largest.label)} has the largest share, ${percent(largest.share)}</h1>
<p class="lead">${certaintyOf(content.shares, largest)}</p>`;
  const rows = order.map((at) => [quote(labels[at].label), labels[at]] as const);
  const table = folding(rows.length, 'label', sharesTable('label', rows, scaleOf(labels)));
  const all = panel('Each label', 'Its share of all rows, labelled or not. The whisker is the interval.', table);
  return { head, panels: [all, groupsPanel(content, order, privacy)], holdsText: false };
}
