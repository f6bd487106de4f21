// What a job that applies a model needs: the model on another thread, and what to ask of the rows.

import type { Cost } from '../base/jobs.js';
import type { Encoder } from '../encoder/encoder.js';
import { VECTOR_PROPERTY } from '../encoder/given-vectors.js';
import type { PreparedEncoder } from '../encoder/prepared-file.js';
import type { HeadComponent } from './components/head.js';
import { load } from './load.js';
import type { Model } from './model.js';
import type { ModelData } from './model-data.js';

/** A model as plain data. Its encoder's weights are in shared memory, so they are not copied. */
export interface SentModel {
  readonly bytes: Uint8Array;
  readonly encoder?: PreparedEncoder;
}

const headOf = ({ data }: Model): HeadComponent | undefined =>
  data.components.find(({ kind }) => kind === 'head') as HeadComponent | undefined;

export function encoderOf(model: Model): Encoder | undefined {
  return headOf(model)?.encoder;
}

const files = new WeakMap<ModelData, Uint8Array>();

/** Keeps the bytes that a model was opened from, so that sending it need not encode it again. */
export function keepFile(model: Model, bytes: Uint8Array): void {
  files.set(model.data, bytes);
}

export function sendModel(model: Model): SentModel {
  return { bytes: files.get(model.data) ?? model.toBytes(), encoder: encoderOf(model)?.prepared };
}

export async function receiveModel({ bytes, encoder }: SentModel): Promise<Model> {
  return load(bytes, { encoder: encoder && new (await import('../encoder/encoder.js')).Encoder(encoder) });
}

/** The columns that a model reads beside the text and its fields, for a scan's `keep`. */
export function columnsToKeep(model: Model): string[] {
  const column = headOf(model)?.header.vectorColumn;
  return column === undefined ? [] : [...new Set([column, VECTOR_PROPERTY])];
}

/** For a scan's `cost`. An encoder is so slow that even a small file is worth sharing out. */
export function costOf(model: Model): Cost | undefined {
  return encoderOf(model)?.cost;
}
