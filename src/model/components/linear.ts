import { integer, number } from '../../base/kinds.js';
import type { Analyser } from '../../text/analyser.js';
import { termCount } from '../../text/vocabulary/term-list.js';
import { inverseFrequency, type Linear, weightsOf } from '../../weights/linear.js';
import { check, decodeJson, encodeJson, type Sections } from '../file/container.js';
import type { Header } from '../file/header.js';
import { decodeNumbers, encodeNumbers } from '../file/numbers.js';
import { array, fraction, object, of, real, type Shape, tuple } from '../file/shapes.js';
import { decodeShape, decodeTerms, encodeShape, encodeTerms } from '../file/term-parts.js';
import { TermScorer, type TermsComponent } from './terms.js';

interface LinearHeader extends Pick<Linear, 'documents' | 'blockLengths' | 'step'> {
  readonly bias: readonly number[];
  readonly perLabel: readonly number[];
}

function headerShape(labels: number): Shape<LinearHeader> {
  return object<LinearHeader>({
    documents: of(integer(1, 2 ** 32 - 1)),
    blockLengths: tuple(fraction, 3),
    step: of(number('', (step) => step > 0 && step <= 1e100)),
    bias: array(real, labels),
    perLabel: array(real, labels),
  });
}

const MOST_CODE = 2 ** 32 - 1;

/** A weight is stored as its number of steps, with the sign in the lowest bit. */
function codesOf(weights: Float64Array, step: number): Float64Array {
  const codes = new Float64Array(weights.length);
  for (let at = 0; at < codes.length; at++)
    codes[at] = 2 * Math.round(Math.abs(weights[at]) / step) + Number(weights[at] < 0);
  return codes;
}

/** The sparse learners of `auto` or `svm`, added into one table of weights over tf-idf values. */
export class LinearComponent implements TermsComponent {
  readonly kind = 'linear';
  readonly settings = {};
  readonly isAgainstRest = false;

  constructor(readonly linear: Linear) {}

  get termCount(): number {
    return termCount(this.linear.terms);
  }

  /** The largest weights go to the terms of single odd rows. This favours terms that are neither rare nor everywhere. */
  prominenceOf(id: number): number {
    const { termDocuments, documents } = this.linear;
    return Math.log1p(termDocuments[id]) * inverseFrequency(termDocuments[id], documents);
  }

  createScorer(analyser: Analyser): TermScorer {
    return new TermScorer(weightsOf(this.linear), analyser);
  }

  encode(): Sections {
    const { terms, termDocuments, sparse, step, bias, perLabel } = this.linear;
    const header = headerShape(bias.length)({ ...this.linear, bias: [...bias], perLabel: [...perLabel] });
    const parts = [
      ...encodeTerms(terms),
      encodeNumbers(termDocuments),
      ...encodeShape(sparse),
      encodeNumbers(codesOf(sparse.values, step)),
    ];
    return { linear: [encodeJson(header), ...parts] };
  }

  static decode(sections: Sections, { method, labels, final }: Header): LinearComponent {
    const [first, ...parts] = sections.linear ?? [];
    check((method === 'auto' || method === 'svm') && final !== undefined, 'its method does not fit its weights');
    const header = headerShape(labels.length)(decodeJson(first));
    const { documents, step, bias, perLabel } = header;
    const terms = decodeTerms(parts);
    const termDocuments = Uint32Array.from(decodeNumbers(parts.shift(), termCount(terms), documents));
    const shape = decodeShape(parts, termCount(terms), labels.length);
    const values = decodeNumbers(parts.shift(), shape.labels.length, MOST_CODE);
    check(parts.length === 0, 'it has parts too many');
    for (let entry = 0; entry < values.length; entry++)
      values[entry] = (values[entry] >>> 1) * (values[entry] & 1 ? -step : step);
    const dense = { bias: Float64Array.from(bias), perLabel: Float64Array.from(perLabel) };
    return new LinearComponent({ ...header, ...dense, terms, termDocuments, sparse: { ...shape, values } });
  }
}
