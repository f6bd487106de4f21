import { termCount } from '../../text/vocabulary/term-list.js';
import type { Linear } from '../../weights/linear.js';
import type { LinearHeader } from './header.js';
import { decodeNumbers, encodeNumbers } from './numbers.js';
import { decodeShape, decodeTerms, encodeShape, encodeTerms, type Sections } from './sections.js';

const MOST_CODE = 2 ** 32 - 1;

/** A weight is stored as its number of steps, with the sign in the lowest bit. */
export function encodeLinear({ terms, termDocuments, sparse, step }: Linear): Uint8Array[] {
  const codes = sparse.values.map((weight) => 2 * Math.round(Math.abs(weight) / step) + (weight < 0 ? 1 : 0));
  return [...encodeTerms(terms), encodeNumbers(termDocuments), ...encodeShape(sparse), encodeNumbers(codes)];
}

export function decodeLinear(sections: Sections, header: LinearHeader): Linear {
  const { documents, step, bias, perLabel } = header;
  const terms = decodeTerms(sections);
  const termDocuments = Uint32Array.from(decodeNumbers(sections.shift(), termCount(terms), documents));
  const shape = decodeShape(sections, termCount(terms), bias.length);
  const values = decodeNumbers(sections.shift(), shape.labels.length, MOST_CODE);
  for (let entry = 0; entry < values.length; entry++)
    values[entry] = (values[entry] >>> 1) * (values[entry] & 1 ? -step : step);
  const dense = { bias: Float64Array.from(bias), perLabel: Float64Array.from(perLabel) };
  return { ...header, ...dense, terms, termDocuments, sparse: { ...shape, values } };
}
