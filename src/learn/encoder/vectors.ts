// Where the vectors of training come from: an encoder, or a column of the data.
import type { Controls } from '../../base/controls.js';
import type { Row } from '../../base/documents.js';
import { BagwiseError, locate } from '../../base/errors.js';
import type { Executor } from '../../base/jobs.js';
import { checkLimit } from '../../base/limits.js';
import { listed } from '../../base/phrases.js';
import { option } from '../../base/remedies.js';
import { encodeAll } from '../../encoder/encode-job.js';
import type { Encoder } from '../../encoder/encoder.js';
import { givenVector } from '../../encoder/given-vectors.js';
import { encoderInput, type VectorSource } from '../../model/components/head.js';
import type { Analyser } from '../../text/analyser.js';
import type { VectorTable } from './head.js';

/** The weights of the last layer's mean and the middle layer's. */
const LAYER_WEIGHTS = [1, 0.7];
const MOST_NUMBERS = {
  most: 2 ** 28,
  what: 'numbers in the vectors of all the rows',
  remedy: `Train on a sample. With this many rows, a model without ${option('encoder')} is usually as good.`,
};

function emptyTable(rows: number, width: number, parts: readonly number[]): VectorTable {
  checkLimit(rows * width, MOST_NUMBERS);
  return {
    values: new Float32Array(new (globalThis.SharedArrayBuffer ?? ArrayBuffer)(4 * rows * width)),
    width,
    parts,
  };
}

async function encodedTable(
  encoder: Encoder,
  texts: readonly string[],
  executor: Executor,
  controls: Controls,
): Promise<VectorTable> {
  const table = emptyTable(texts.length, 2 * encoder.dimensions, LAYER_WEIGHTS);
  for (const [row, vector] of (await encodeAll(encoder, texts, executor, controls)).entries()) {
    table.values.set(vector, row * table.width);
  }
  return table;
}

function givenTable(rows: readonly Row[], column: string): VectorTable {
  let table: VectorTable | undefined;
  for (const [at, row] of rows.entries()) {
    try {
      const vector = givenVector(row, column, table?.width);
      table ??= emptyTable(rows.length, vector.length, [1]);
      table.values.set(vector, at * table.width);
    } catch (error) {
      throw locate(error, row);
    }
  }
  return table as VectorTable;
}

/** The vectors of some rows, and after them, where there is an encoder, those of `extraTexts`. */
export async function vectorsOf(
  source: VectorSource,
  analyser: Analyser,
  rows: readonly Row[],
  extraTexts: readonly string[],
  executor: Executor,
  controls: Controls,
): Promise<VectorTable> {
  if (typeof source === 'string') return givenTable(rows, source);
  const texts = [...rows.map((row) => encoderInput(analyser, row)), ...extraTexts];
  return encodedTable(source, texts, executor, controls);
}

/** A description of a label that does not exist is most likely a typing error. */
export function checkDescriptions(labels: readonly string[], describe: readonly string[] = []): void {
  const stray = describe.filter((entry) => !labels.some((label) => entry.startsWith(`${label}=`)));
  if (stray.length === 0) return;
  const problem = `${option('describe')} names ${listed(stray.map((entry) => entry.split('=')[0]))}, but the labels are ${listed(labels)}.`;
  throw new BagwiseError('bad-option', problem);
}
