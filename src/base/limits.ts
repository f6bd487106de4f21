import { BagwiseError } from './errors.js';
import { grouped } from './phrases.js';
import { option } from './remedies.js';

interface Limit {
  readonly most: number;
  readonly what: string;
  readonly remedy: string;
}

/** The limits of the classifier. Those of a file format stand beside its reader. */
export const LIMITS = {
  document: { most: 2 ** 25, what: 'characters in one document', remedy: 'Split it into shorter texts.' },
  term: { most: 2 ** 20, what: 'bytes in one token', remedy: 'Remove the run of characters that has no break in it.' },
  terms: {
    most: 25_000_000,
    what: 'distinct terms',
    remedy: `Use shorter ${option('ngrams')} or ${option('chars')}, or a sample of the data.`,
  },
  termBytes: {
    most: 2 ** 29,
    what: 'bytes of distinct terms',
    remedy: `Use shorter ${option('ngrams')} or a sample of the data.`,
  },
  cells: { most: 2 ** 26, what: 'distinct pairs of a term and a label', remedy: 'Use fewer labels or fewer terms.' },
  labels: { most: 2 ** 16, what: 'labels', remedy: `Check that ${option('labelColumn')} names the labels, not an id.` },
  label: {
    most: 1000,
    what: 'characters in one label',
    remedy: `Check that ${option('labelColumn')} names the labels.`,
  },
} as const satisfies Record<string, Limit>;

export function pastLimit({ most, what, remedy }: Limit): BagwiseError {
  return new BagwiseError('limit', `the limit is ${grouped(most)} ${what}. ${remedy}`);
}

export function checkLimit(amount: number, limit: Limit): void {
  if (amount > limit.most) throw pastLimit(limit);
}
