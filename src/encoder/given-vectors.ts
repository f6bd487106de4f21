// Vectors that come with the data, from any other model or service.
import { type Document, keptOf, type Row } from '../base/documents.js';
import { BagwiseError } from '../base/errors.js';

/** Where a program's examples hold their vectors. */
export const VECTOR_PROPERTY = 'vector';

/** A table's cell holds a list as JSON, Python, NumPy or PostgreSQL prints it. */
const numbersIn = (cell: string): number[] => cell.match(/[^\s,;()[\]{}]+/g)?.map(Number) ?? [];

/** What a document holds where its vector should be, unchecked. */
export function vectorValueOf(document: Document, column: string): unknown {
  const kept = { ...keptOf(document, [column, VECTOR_PROPERTY]), ...(document as Row).kept };
  return kept[column] ?? kept[VECTOR_PROPERTY];
}

/** A document's own vector, scaled to a length of 1. */
export function givenVector(document: Document, column: string, width: number | undefined): Float32Array {
  const given = vectorValueOf(document, column);
  const isList = Array.isArray(given) || ArrayBuffer.isView(given);
  const numbers = typeof given === 'string' ? numbersIn(given) : isList ? Array.from(given as number[]) : [];
  const wanted = `${JSON.stringify(column)} must be a list of ${width === undefined ? '' : `${width} `}numbers`;
  if (numbers.length === 0) throw new BagwiseError('bad-row', `the vector is missing: ${wanted}.`);
  if (!numbers.every(Number.isFinite)) throw new BagwiseError('bad-row', `${wanted}, but holds something else.`);
  if (numbers.length !== (width ?? numbers.length)) {
    throw new BagwiseError('bad-row', `${wanted}, not ${numbers.length}. Take all vectors from one model.`);
  }
  const length = Math.sqrt(numbers.reduce((sum, value) => sum + value * value, 0)) || 1;
  return Float32Array.from(numbers, (value) => value / length);
}
