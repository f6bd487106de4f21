import { counted, grouped, percent } from '../../base/phrases.js';
import { type Audit, FEWEST_ROWS } from '../../evaluate/audit/audit.js';
import type { Copies } from '../../evaluate/audit/copies.js';
import { paragraphs } from './evaluation.js';
import { table } from './table.js';

const WIDEST_CELL = 70;
const MOST_SUSPECTS = 20;
const MOST_OTHERS = 10;
const MOST_IDS = 5;

/** A title over the first `most` rows of a table. */
function listing(title: string, header: string[], rows: readonly string[][], most: number): string | false {
  const shown = table([header, ...rows.slice(0, most)], { widest: WIDEST_CELL });
  const rest = rows.length > most ? `\nand ${grouped(rows.length - most)} more (see --json)` : '';
  return rows.length > 0 && `${title}\n${shown}${rest}`;
}

function someIds(ids: readonly string[]): string {
  return (
    ids.slice(0, MOST_IDS).join(', ') + (ids.length > MOST_IDS ? ` and ${grouped(ids.length - MOST_IDS)} more` : '')
  );
}

function copiesListing(title: string, groups: readonly Copies[]): string | false {
  const rows = groups.map(({ ids, labels, text }) => [someIds(ids), labels.join(', '), text.trim()]);
  return listing(title, ['ids', 'labels', 'text'], rows, MOST_OTHERS);
}

function formatWrongLabels({ wrongLabels }: Audit): string {
  if (wrongLabels === undefined) return 'The model is too weak on this data to say how many labels are wrong.';
  const { estimate, low, high } = wrongLabels;
  if (estimate === 0) return `Probably at most ${counted(high, 'label is', 'labels are')} wrong, and perhaps none.`;
  return `About ${grouped(estimate)} labels are wrong in all (${grouped(low)} to ${grouped(high)}). Check from the top, and stop when most labels prove right.`;
}

/** Each kind of finding, then their numbers. */
export function formatAudit(audit: Audit, mostSuspects: number = MOST_SUSPECTS): string {
  const { documents, suspects, conflicts, nearDuplicates, duplicates, rareLabels } = audit;
  const suspectRows = suspects.map(({ id, label, suggested, labels, suggestedLabels, confidence, text }) => [
    id,
    label ?? (labels?.join(', ') || '(none)'),
    suggested ?? (suggestedLabels?.join(', ') || '(none)'),
    percent(confidence),
    text.trim(),
  ]);
  const rareRows = rareLabels.map(({ label, ids }) => [label, someIds(ids)]);
  const totals = [
    counted(suspects.length, 'suspect'),
    counted(conflicts.length, 'conflict'),
    counted(duplicates.length, 'duplicated text'),
    counted(rareLabels.length, 'rare label'),
  ];
  const header = ['id', 'label', 'suggested', 'confidence', 'text'];
  return paragraphs(
    listing('Labels that may be wrong, surest first', header, suspectRows, mostSuspects),
    copiesListing('Conflicts: equal texts with different labels', conflicts),
    copiesListing('Near copies with different labels', nearDuplicates),
    copiesListing('Duplicates: equal texts with equal labels', duplicates),
    listing(`Labels with fewer than ${FEWEST_ROWS} rows`, ['label', 'ids'], rareRows, MOST_OTHERS),
    `${counted(documents, 'row')}: ${totals.join(', ')}.`,
    !audit.multiLabel && formatWrongLabels(audit),
  );
}
