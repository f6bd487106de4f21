import { parseOptions } from '../../base/options.js';
import { findImpossible } from '../../counts/consistency.js';
import { type Counts, type Tallies, totalsOf } from '../../counts/counts.js';
import { applySelection, isAgainstRest, naiveBayes } from '../../counts/naive-bayes.js';
import { BAYES_OPTIONS, type CountSettings, SELECTION_OPTIONS } from '../../counts/options.js';
import type { Analyser } from '../../text/analyser.js';
import { termCount } from '../../text/vocabulary/term-list.js';
import { check, decodeJson, encodeJson, type Sections } from '../file/container.js';
import { decodeDigests, encodeDigests } from '../file/digest-parts.js';
import type { Header } from '../file/header.js';
import { decodeNumbers, encodeNumbers } from '../file/numbers.js';
import { anyObject } from '../file/shapes.js';
import { decodeShape, decodeTerms, encodeShape, encodeTerms } from '../file/term-parts.js';
import type { Learned } from '../model-data.js';
import { TermScorer, type TermsComponent } from './terms.js';

const COUNT_OPTIONS = { ...BAYES_OPTIONS, ...SELECTION_OPTIONS };

/** Naive Bayes, kept as its counts, from which the weights follow. */
export class CountsComponent implements TermsComponent {
  readonly kind = 'counts';

  constructor(
    readonly counts: Counts,
    readonly settings: CountSettings,
  ) {}

  get termCount(): number {
    return termCount(applySelection(this.counts, this.settings).counts.terms);
  }

  get isAgainstRest(): boolean {
    return isAgainstRest(this.counts, this.settings);
  }

  prominenceOf(): number {
    return 1;
  }

  createScorer(analyser: Analyser): TermScorer {
    return new TermScorer(naiveBayes(this.counts, this.settings), analyser, this.settings.method !== 'majority');
  }

  encode(): Sections {
    const { digests, labels } = this.counts;
    const counts = [encodeJson(parseOptions(COUNT_OPTIONS, this.settings)), ...encodeCounts(this.counts)];
    return digests === undefined ? { counts } : { counts, digests: encodeDigests(digests, labels) };
  }

  static decode(sections: Sections, header: Header): CountsComponent {
    const [first, ...parts] = sections.counts ?? [];
    const { method } = header;
    check(method !== 'auto' && method !== 'svm', 'its weights are missing');
    const settings = parseOptions(COUNT_OPTIONS, anyObject(decodeJson(first)));
    const counts = decodeCounts(parts, header);
    check(parts.length === 0, 'it has parts too many');
    check(!counts.labelDocuments.includes(0) && findImpossible(counts) === undefined, 'its counts are impossible');
    const digests = sections.digests && decodeDigests(sections.digests, counts);
    return new CountsComponent({ ...counts, digests }, { method, ...settings });
  }
}

export function learnedFromCounts(counts: Counts, settings: CountSettings): Learned {
  const { labels, multiLabel } = counts;
  return { method: settings.method, labels, multiLabel, components: [new CountsComponent(counts, settings)] };
}

function encodeTallies({ documents, occurrences }: Tallies): Uint8Array[] {
  return [encodeNumbers(documents), encodeNumbers(occurrences)];
}

function decodeTallies(parts: Uint8Array[], count: number): Tallies {
  return { documents: decodeNumbers(parts.shift(), count), occurrences: decodeNumbers(parts.shift(), count) };
}

/** All of the counts but their labels and task. With one label a document, the totals follow from the cells. */
export function encodeCounts(counts: Counts): Uint8Array[] {
  return [
    encodeNumbers([counts.documents, ...counts.labelDocuments]),
    ...encodeTerms(counts.terms),
    ...encodeShape(counts.cells),
    ...encodeTallies(counts.cells),
    ...(counts.multiLabel ? encodeTallies(counts.totals) : []),
  ];
}

export function decodeCounts(
  parts: Uint8Array[],
  { labels, multiLabel }: Pick<Counts, 'labels' | 'multiLabel'>,
): Counts {
  const documents = decodeNumbers(parts.shift(), labels.length + 1);
  const terms = decodeTerms(parts);
  const shape = decodeShape(parts, termCount(terms), labels.length);
  const cells = { ...shape, ...decodeTallies(parts, shape.labels.length) };
  const totals = multiLabel ? decodeTallies(parts, termCount(terms)) : totalsOf(cells);
  return { labels, multiLabel, documents: documents[0], labelDocuments: documents.subarray(1), terms, totals, cells };
}
