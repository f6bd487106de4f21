import type { Document } from '../../base/documents.js';
import { BagwiseError } from '../../base/errors.js';
import { option } from '../../base/remedies.js';
import type { Encoder } from '../../encoder/encoder.js';
import { givenVector } from '../../encoder/given-vectors.js';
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
}

/** An encoder, or the name of the column that holds each document's vector. */
export type VectorSource = Encoder | string;

interface HeadHeader {
  readonly encoder?: EncoderName;
  readonly vectorColumn?: string;
  readonly bias: readonly number[];
  /** What one unit of each row of integers stands for. The rows are each label's weights, and then the centre. */
  readonly steps: readonly number[];
}

const encoderName = object({ repository: optional(string), commit: optional(string), digest: string });

/** The text that an encoder reads. Its positions are those of an explanation. */
export const encoderInput = (analyser: Analyser, { text }: Document): string =>
  analyser.rewrite(normalise(analyser.clean(text)));

/** An encoder gives even an empty text a vector, but that is no ground for an answer. */
export const isEncodable = (text: string): boolean => /[\p{L}\p{N}\p{So}]/u.test(text);

/** A linear head on each document's vector, with weights of 8 bits. */
export class HeadComponent implements Component {
  readonly kind = 'head';

  constructor(
    readonly header: HeadHeader,
    readonly integers: Int8Array,
    /** The encoder that the header names, once it has been found. */
    readonly encoder?: Encoder,
  ) {}

  /** A head whose scores are multiplied by `factor`. */
  static of({ centre, weights, bias }: LinearHead, factor: number, source: VectorSource): HeadComponent {
    const width = centre.length;
    const integers = new Int8Array(weights.length + width);
    const steps = [...bias, 0].map((_, row) => {
      const values = row < bias.length ? weights.subarray(row * width, (row + 1) * width) : centre;
      const step = values.reduce((most, value) => Math.max(most, Math.abs(value)), 1e-20) / 127;
      integers.set(
        values.map((value) => Math.round(value / step)),
        row * width,
      );
      return Math.fround(row < bias.length ? factor * step : step);
    });
    const header = { bias: Array.from(bias, (value) => Math.fround(factor * value)), steps };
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
    const { steps, vectorColumn = '' } = header;
    const bias = Float64Array.from(header.bias);
    const width = integers.length / steps.length;
    const centre = Float64Array.from(integers.subarray(-width), (value) => value * steps[bias.length]);
    const centred = new Float64Array(width);
    function addProducts(document: Document, scores: Float64Array): Float64Array {
      const vector = encoder?.vectorOf(encoderInput(analyser, document)) ?? givenVector(document, vectorColumn, width);
      for (let at = 0; at < width; at++) centred[at] = vector[at] - centre[at];
      for (let label = 0, next = 0; label < bias.length; label++) {
        let sum = 0;
        for (let at = 0; at < width; at++) sum += integers[next++] * centred[at];
        scores[label] += steps[label] * sum;
      }
      return scores;
    }
    return {
      bias,
      expect: (documents) => encoder?.expect(documents.map((document) => encoderInput(analyser, document))),
      addScores(document, scored) {
        addProducts(document, scored.scores);
        for (let label = 0; label < bias.length; label++) scored.scores[label] += bias[label];
        scored.hasEvidence ||= encoder === undefined || isEncodable(analyser.clean(document.text));
      },
      explain(document, lead, credits) {
        if (encoder === undefined)
          return credits.add(
            '(vector)',
            lead(
              addProducts(
                document,
                bias.map(() => 0),
              ),
            ),
          );
        const direction = centre.map((_, at) =>
          lead(bias.map((_, label) => steps[label] * integers[label * width + at])),
        );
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
      bias: array(real, labels.length),
      steps: array(real, labels.length + 1),
    })(decodeJson(first));
    const hasSource = header.encoder ? isEncoderName(header.encoder) : header.vectorColumn !== undefined;
    check(hasSource && bytes?.length > 0 && bytes.length % header.steps.length === 0, 'its head is malformed');
    return new HeadComponent(header, new Int8Array(bytes));
  }
}
