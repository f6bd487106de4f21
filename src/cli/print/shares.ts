import { counted, grouped, percent } from '../../base/phrases.js';
import type { Shares } from '../../evaluate/shares/shares.js';
import { formatInterval } from '../../metrics/wording.js';
import { paragraphs, WIDEST_LABEL } from './evaluation.js';
import { bar, table } from './table.js';

type LabelShare = Shares['labels'][number];

const cellsOf = ({ share, low, high }: LabelShare): string[] => [
  percent(share),
  formatInterval({ interval: [low, high] }),
  bar(share),
];

/** The commonest labels first. With slices, each label's are listed together, so that a trend can be read down the page. */
export function formatShares({ documents, labelled, labels, by }: Shares, column: string = ''): string {
  const order = [...labels.keys()].sort((a, b) => labels[b].share - labels[a].share);
  const options = { align: 'lrrl', widest: WIDEST_LABEL };
  const overall = order.map((at) => [labels[at].label, ...cellsOf(labels[at])]);
  const slices = by?.map((slice) => ({ ...slice, value: slice.value || '(empty)' }));
  const sizes = slices?.map((slice) => [slice.value, grouped(slice.documents), grouped(slice.labelled)]);
  const trends = order.flatMap((at) =>
    (slices ?? []).map((slice, row) => [row === 0 ? labels[at].label : '', slice.value, ...cellsOf(slice.labels[at])]),
  );
  return paragraphs(
    `Shares of ${counted(documents, 'row')}, of which ${grouped(labelled)} are labelled.`,
    table([['label', 'share', '95% interval'], ...overall], options),
    sizes && table([[column, 'rows', 'labelled'], ...sizes], { ...options, align: 'lrr' }),
    sizes && table([['label', column, 'share', '95% interval'], ...trends], { ...options, align: 'llrrl' }),
  );
}
