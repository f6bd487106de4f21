// A label's name is often the best short example of it: `card_arrival` says as much as a row does.
import type { Dataset, LabelledRow } from './dataset.js';

/** With more rows a label than this, one more adds nothing. */
const MOST_ROWS_A_LABEL = 50;

/** What each label means, in words: its description, or else its name. A name such as `3` or `c12` means nothing. */
export function meaningsOf(labels: readonly string[], describe: readonly string[] = []): (string | undefined)[] {
  return labels.map((label) => {
    const described = describe.findLast((entry) => entry.startsWith(`${label}=`));
    if (described !== undefined) return described.slice(label.length + 1);
    const words = label.replaceAll('_', ' ').replace(/(\p{Ll})(\p{Lu}\p{Ll})/gu, '$1 $2');
    return /\p{L}{2}|\p{Lo}/u.test(words) ? words : undefined;
  });
}

/** The dataset with a row for each label's name after its own rows, if it is small. Those rows are never scored. */
export function withLabelNames(dataset: Dataset): Dataset {
  const { rows, labels, labelIds, multiLabel } = dataset;
  // With many labels a document, such a row would also say that the other labels are absent.
  if (multiLabel || rows.length > MOST_ROWS_A_LABEL * labels.length) return dataset;
  const names = meaningsOf(labels).flatMap((text, label) => (text === undefined ? [] : [{ text, label }]));
  const added = names.map(
    ({ text, label }): LabelledRow => ({ id: text, text, labels: [labels[label]], learnOnly: true }),
  );
  const extended = (groupOf: Uint32Array): Uint32Array =>
    Uint32Array.from([...groupOf, ...names.map((_, at) => rows.length + at)]);
  return {
    ...dataset,
    rows: [...rows, ...added],
    labelIds: [...labelIds, ...names.map(({ label }) => [label])],
    groupOf: extended(dataset.groupOf),
    copyOf: extended(dataset.copyOf),
  };
}
