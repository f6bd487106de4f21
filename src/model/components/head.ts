import { argmax } from '../../base/arrays.js';
import type { Document } from '../../base/documents.js';
import { BagwiseError } from '../../base/errors.js';
import { option } from '../../base/remedies.js';
import type { Encoder } from '../../encoder/encoder.js';
import { givenVector, vectorValueOf } from '../../encoder/given-vectors.js';
import { displayName, type EncoderName, isEncoderName } from '../../encoder/name.js';
import type { Analyser } from '../../text/analyser.js';
import { normalise } from '../../text/tokens/normalise.js';
import { check, decodeJson, encodeJson, type Sections } from '../file/container.js';
import type { Header } from '../file/header.js';
import { array, object, optional, real, type Shape, string } from '../file/shapes.js';
import type { Component, Scorer } from './component.js';

/** A label's score for the vector v is its bias + its weights · (v − centre). */
export interface LinearHead {
  readonly centre: Float32Array;
  /** One label's after another. */
  readonly weights: Float32Array;
  readonly bias: Float64Array;
  /** The direction of each label's mean vector, laid out as the weights are. */
  readonly means: Float32Array;
}

/** An encoder, or the name of the column that holds each document's vector. */
export type VectorSource = Encoder | string;

interface HeadHeader {
  readonly encoder?: EncoderName;
  readonly vectorColumn?: string;
  /** Its weight in the blend, by which its scores are multiplied. */
  readonly weight: number;
  readonly bias: readonly number[];
  /** What one unit of each row of integers stands for. The rows are each label's weights, each label's mean, and the centre. */
  readonly steps: readonly number[];
}

const encoderName = object({ repository: optional(string), commit: optional(string), digest: string });

/** The text that an encoder reads. Its positions are those of an explanation. */
export const encoderInput = (analyser: Analyser, { text }: Document): string =>
  analyser.rewrite(normalise(analyser.clean(text)));

/** An encoder gives even an empty text a vector, but that is no ground for an answer. */
export const isEncodable = (text: string): boolean => /[\p{L}\p{N}\p{So}]/u.test(text);

/**
 * How much a document looks like the training texts of some label. It is the head's largest score without its bias,
 * times the squared likeness of the vector to that label's mean, and is raised for terms that are known.
 */
export function headTypicality(
  products: ArrayLike<number>,
  likenessTo: (label: number) => number,
  knownShare: number,
): number {
  const best = argmax(products);
  const likeness = Math.max(0, likenessTo(best));
  return Math.max(0, products[best]) * likeness * likeness * (1 + knownShare);
}

/** The product of a vector and the row of a matrix that starts at `start`. */
export function dot(matrix: Int8Array | Float32Array, start: number, vector: Float64Array | Float32Array): number {
  let sum = 0;
  for (let at = 0; at < vector.length; at++) sum += matrix[start + at] * vector[at];
  return sum;
}

/** A linear head on each document's vector, with weights of 8 bits. */
export class HeadComponent implements Component {
  readonly kind = 'head';

  constructor(
    readonly header: HeadHeader,
    readonly integers: Int8Array,
    /** The encoder that the header names, once it has been found. */
    readonly encoder?: Encoder,
  ) {}

  static of({ centre, weights, bias, means }: LinearHead, weight: number, source: VectorSource): HeadComponent {
    const width = centre.length;
    const floats = new Float32Array(2 * weights.length + width);
    for (const [part, rows] of [weights, means, centre].entries()) floats.set(rows, part * weights.length);
    const integers = new Int8Array(floats.length);
    const steps = Array.from({ length: 2 * bias.length + 1 }, (_, row) => {
      const values = floats.subarray(row * width, (row + 1) * width);
      const step = values.reduce((most, value) => Math.max(most, Math.abs(value)), 1e-20) / 127;
      integers.set(
        values.map((value) => Math.round(value / step)),
        row * width,
      );
      return Math.fround(step);
    });
    const header = { weight, bias: Array.from(bias, Math.fround), steps };
    if (typeof source === 'string') return new HeadComponent({ vectorColumn: source, ...header }, integers);
    return new HeadComponent({ encoder: source.name, ...header }, integers, source);
  }

  get settings(): object {
    const { encoder, vectorColumn } = this.header;
    return {
      encoder: encoder && (encoder.repository ? `${encoder.repository}@${encoder.commit}` : `sha256:${encoder.digest}`),
      vectorColumn,
    };
  }

  /** Refuses any encoder but the one that it was trained with. */
  withEncoder(encoder: Encoder | undefined): HeadComponent {
    const { header, integers } = this;
    if (header.encoder === undefined) return this;
    if (
      encoder?.name?.digest === header.encoder.digest &&
      2 * encoder.dimensions * header.steps.length === integers.length
    ) {
      return new HeadComponent(header, integers, encoder);
    }
    const other = encoder?.name ? `, not ${displayName(encoder.name)}` : '';
    throw new BagwiseError(
      'mismatch',
      `the model needs ${displayName(header.encoder)}${other}. Pass that one as ${option('encoder')}.`,
    );
  }

  createScorer(analyser: Analyser): Scorer {
    const { header, integers, encoder } = this;
    const { weight, steps, vectorColumn = '' } = header;
    const bias = Float64Array.from(header.bias, (value) => weight * value);
    const width = integers.length / steps.length;
    const centre = Float64Array.from(integers.subarray(-width), (value) => value * steps[2 * bias.length]);
    const centred = new Float64Array(width);
    const lacksVector = (document: Document): boolean => !encoder && !vectorValueOf(document, vectorColumn);
    const vectorOf = (document: Document): Float32Array =>
      encoder?.vectorOf(encoderInput(analyser, document)) ?? givenVector(document, vectorColumn, width);
    const productWith = (row: number, vector: Float32Array | Float64Array): number =>
      steps[row] * dot(integers, row * width, vector);
    /** Each label's weights · (vector − centre). */
    function productsOf(vector: Float32Array): Float64Array {
      for (let at = 0; at < width; at++) centred[at] = vector[at] - centre[at];
      return bias.map((_, label) => productWith(label, centred));
    }
    return {
      bias,
      expect: (documents) => encoder?.expect(documents.map((document) => encoderInput(analyser, document))),
      addScores(document, scored) {
        // A blank row, or one that could not be read, is no error. It has no evidence.
        const isBlank = lacksVector(document) && document.text === '';
        const vector = isBlank ? Float32Array.from(centre) : vectorOf(document);
        const products = productsOf(vector);
        for (let label = 0; label < bias.length; label++)
          scored.scores[label] += weight * products[label] + bias[label];
        scored.hasEvidence ||= encoder === undefined ? !isBlank : isEncodable(analyser.clean(document.text));
        scored.typicality = headTypicality(
          products,
          (label) => productWith(bias.length + label, vector),
          scored.knownShare,
        );
      },
      explain(document, lead, credits) {
        // A report colours the words of a text whose vector it no longer has.
        if (lacksVector(document)) return;
        if (encoder === undefined) return credits.add('(vector)', weight * lead(productsOf(vectorOf(document))));
        const weightsAt = (at: number): Float64Array =>
          bias.map((_, label) => steps[label] * integers[label * width + at]);
        const direction = centre.map((_, at) => weight * lead(weightsAt(at)));
        for (const { share, place } of encoder.sharesOf(encoderInput(analyser, document), direction, centre)) {
          if (!(place && credits.spread(share, ...place))) credits.add('(whole text)', share);
        }
      },
    };
  }

  encode(): Sections {
    const { header, integers } = this;
    return { head: [encodeJson(header), new Uint8Array(integers.buffer)] };
  }

  static decode(sections: Sections, { labels }: Header): HeadComponent {
    const [first, bytes] = sections.head ?? [];
    const header = object<HeadHeader>({
      encoder: optional(encoderName as Shape<EncoderName>),
      vectorColumn: optional(string),
      weight: real,
      bias: array(real, labels.length),
      steps: array(real, 2 * labels.length + 1),
    })(decodeJson(first));
    const hasSource = header.encoder ? isEncoderName(header.encoder) : header.vectorColumn !== undefined;
    check(hasSource && bytes?.length > 0 && bytes.length % header.steps.length === 0, 'its head is malformed');
    return new HeadComponent(header, new Int8Array(bytes));
  }
}
