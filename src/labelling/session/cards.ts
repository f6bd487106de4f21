// Rows as the page shows them: one in full, or many as excerpts.
import type { Card, Listing } from '../protocol.js';
import type { Offer } from './queue.js';
import type { Session } from './session.js';

const LONGEST_TEXT = 200_000;
const LONGEST_SHORT_TEXT = 200;
const LONGEST_FIELD = 300;
const MOST_FIELDS = 30;
const LONGEST_EXCERPT = 240;
const BEFORE_MATCH = 40;

const part = (text: string, from: number, length: number): string => text.slice(from, from + length).toWellFormed();

export function hasShortTexts({ pile, draw }: Session): boolean {
  const sample = Array.from(draw.order.subarray(0, 100), (row) => pile.rows[row].text);
  return sample.filter((text) => text.length > LONGEST_SHORT_TEXT).length <= sample.length / 10;
}

export function cardOf({ pile, keys, answers, settings }: Session, { row, origin, suggestions }: Offer): Card {
  const { id, text, fields = {} } = pile.rows[row];
  const answer = answers.byRow.get(row);
  return {
    row: keys.keyOf(row),
    id,
    text: part(text, 0, LONGEST_TEXT),
    cut: Math.max(0, text.length - LONGEST_TEXT),
    fields: Object.entries(fields)
      // A batch of `pick` has these two columns, and a random row must show no suggestion.
      .filter(([name, value]) => value.trim() !== '' && ![settings.learnOnlyColumn, 'suggested'].includes(name))
      .slice(0, MOST_FIELDS)
      .map(([name, value]) => [name, value.length > LONGEST_FIELD ? `${part(value, 0, LONGEST_FIELD)}…` : value]),
    origin,
    suggestions: suggestions.filter((label) => answers.labels.has(label)),
    labels: answers.labelled.get(row) ?? answer?.labels,
    entry: answer?.entry,
  };
}

/** A row that the user asked for, from the history or a search. */
export function openedCard(session: Session, row: number): Card {
  return cardOf(session, { row, origin: session.answers.byRow.get(row)?.origin ?? 'searched', suggestions: [] });
}

function listingOf(session: Session, rows: readonly number[], most: number, match?: RegExp): Listing {
  const cards = rows.slice(0, most).map((row): Card => {
    const { text } = session.pile.rows[row];
    const at = match === undefined ? 0 : text.search(match);
    const from = at > LONGEST_EXCERPT / 2 ? at - BEFORE_MATCH : 0;
    const excerpt = (from > 0 ? '…' : '') + part(text, from, LONGEST_EXCERPT);
    const card = openedCard(session, row);
    const isSkipped = session.answers.byRow.get(row)?.labels === null;
    return { ...card, text: excerpt, fields: [], labels: isSkipped ? null : card.labels };
  });
  return { cards, hasMore: rows.length > most };
}

/** The answered rows, newest first. `only` is `skipped`, `none`, or `label:` and a label. */
export function history(session: Session, only: string, most: number): Listing {
  const rows = [...session.answers.byRow].flatMap(([row, { labels }]) => {
    const groups = labels === null ? ['skipped'] : labels.length === 0 ? ['none'] : labels.map((one) => `label:${one}`);
    return only === '' || groups.includes(only) ? row : [];
  });
  return listingOf(session, rows.reverse(), most);
}

/** The rows that have all the words of a query, in any letter case. Those without a label come first. */
export async function search(session: Session, query: string, most: number): Promise<Listing> {
  const words = (query.match(/\S+/g) ?? []).map(
    (word) => new RegExp(word.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'), 'iu'),
  );
  const { rows } = session.pile;
  const [open, labelled]: number[][] = [[], []];
  for (let row = 0; words.length > 0 && row < rows.length && open.length <= most; row++) {
    if (words.every((word) => word.test(rows[row].text)))
      (session.answers.labelled.has(row) ? labelled : open).push(row);
    // A search of a large pile must not hold up an answer.
    if (row % 2000 === 0) await new Promise(setImmediate);
  }
  return listingOf(session, [...open, ...labelled], most, words[0]);
}
