import { counted, grouped, percent } from '../../base/phrases.js';
import type { Drift, WatchedShare } from '../../evaluate/drift/drift.js';
import { paragraphs, WIDEST_LABEL } from './evaluation.js';
import { table } from './table.js';

const MOST_LABELS = 10;
const MOST_TERMS = 10;
const WIDEST_EXAMPLE = 160;

function cellsOf({ share, expected, drifted }: WatchedShare): string[] {
  return [percent(share), expected === undefined ? '·' : percent(expected), drifted ? 'drifted' : ''];
}

export function formatDrift({ documents, against, drifted, answered, unfamiliar, labels, newTerms }: Drift): string {
  const hasBaseline = against.source === 'baseline';
  const reference = hasBaseline
    ? `the baseline's ${grouped(against.documents)}`
    : `what the model expects from ${counted(against.documents, 'labelled row')}`;
  const verdict = drifted ? 'have drifted from' : 'show no drift from';
  const gap = ({ share, expected = share }: WatchedShare): number => Math.abs(share - expected);
  const moved = labels
    .toSorted((a, b) => Number(b.drifted) - Number(a.drifted) || gap(b) - gap(a))
    .slice(0, MOST_LABELS);
  const labelRows = moved.map((one) => [one.label, ...cellsOf(one)]);
  const shareRows = [
    ['', 'now', 'expected'],
    ['answered', ...cellsOf(answered)],
    ['unfamiliar', ...cellsOf(unfamiliar)],
  ];
  const termRows = newTerms.slice(0, MOST_TERMS).map((one) => [one.term, ...cellsOf(one), one.examples[0]]);
  const termHeader = [hasBaseline ? 'growing term' : 'unknown term', 'now', 'expected', '', 'for example'];
  const options = { align: 'lrrll', widest: WIDEST_LABEL };
  return paragraphs(
    `These ${counted(documents, 'text')} ${verdict} ${reference}.`,
    drifted &&
      !hasBaseline &&
      'Labelled rows are often unlike traffic. To see what has changed, pass an earlier period as --baseline.',
    table(shareRows, options),
    table([[labels.length > MOST_LABELS ? 'most changed labels' : 'label', 'now', 'expected'], ...labelRows], options),
    termRows.length > 0 && table([termHeader, ...termRows], { ...options, widest: WIDEST_EXAMPLE }),
  );
}
