import { choice, integer, number, probability, text, toggle } from '../../base/kinds.js';
import { byCodePoint } from '../../base/labels.js';
import { LIMITS } from '../../base/limits.js';
import { parseOptions } from '../../base/options.js';
import type { ColumnChoices } from '../../base/source.js';
import { BAYES_OPTIONS, type CountSettings, SELECTION_OPTIONS } from '../../counts/options.js';
import { TEXT_OPTIONS, type TextSettings } from '../../text/options.js';
import type { Linear } from '../../weights/linear.js';
import type { BlockLengths } from '../../weights/weights.js';
import {
  type Calibration,
  type DecisionPolicy,
  type Estimate,
  type Final,
  METHODS,
  type Method,
  type ReadingMemory,
  type TrainingSize,
} from '../model-data.js';
import { array, object, of, optional, type Shape, sound } from './shapes.js';

/** The rules of src/text, with the character classes of Unicode 16.0. */
export const TOKENISER_VERSION = 1;

export interface LinearHeader extends Pick<Linear, 'documents' | 'blockLengths' | 'step'> {
  readonly bias: readonly number[];
  readonly perLabel: readonly number[];
}

export interface Header {
  readonly method: Method;
  readonly labels: readonly string[];
  readonly multiLabel: boolean;
  readonly tokeniser: number;
  readonly text: TextSettings;
  readonly reading: ReadingMemory;
  readonly counting?: Omit<CountSettings, 'method'>;
  readonly linear?: LinearHeader;
  readonly final?: Final;
}

const count = of(integer(0));
const fraction = of(probability);
/** Bounded, so that no sum of them overflows. */
const real = of(number('', (value) => Math.abs(value) <= 1e100));
const string = of(text);
function anyObject(value: unknown): object {
  sound(typeof value === 'object' && value !== null);
  return value;
}

const textSettings: Shape<TextSettings> = (value) => {
  const parsed = parseOptions(TEXT_OPTIONS, anyObject(value));
  sound([parsed.ngrams, parsed.chars, parsed.symbols, parsed.keepCase].every((setting) => setting !== undefined));
  return { ...parsed, stopWords: optional(array(string))(parsed.stopWords) } as TextSettings;
};

const columns = object<ColumnChoices>({
  textColumn: optional(array(string)),
  labelColumn: optional(string),
  idColumn: optional(string),
  labelSeparator: optional(string),
});

const estimate = object<Estimate>({
  documents: count,
  accuracy: fraction,
  interval: array(fraction, 2) as Shape<[number, number]>,
  majorityBaseline: fraction,
  micro: object<Estimate['micro']>({ f: fraction }),
  macro: object<Estimate['macro']>({ f: fraction }),
  answered: object({ coverage: fraction, accuracy: fraction }),
});

/** Checks a header, and puts it in its canonical form. */
export function toHeader(value: unknown): Header {
  const { labels } = object({ labels: array(string) })(value);
  sound(labels.length > 0 && labels.length <= LIMITS.labels.most);
  sound(labels.every((label, at) => at === 0 || byCodePoint(labels[at - 1], label) < 0));
  const perLabel = (item: Shape<number>): Shape<number[]> => array(item, labels.length);
  return object<Header>({
    method: of(choice(METHODS)),
    labels: () => labels,
    multiLabel: of(toggle),
    tokeniser: of(integer(1, TOKENISER_VERSION)),
    text: textSettings,
    reading: object<ReadingMemory>({ columns, labels: optional(array(string)) }),
    counting: optional((counting) => parseOptions({ ...BAYES_OPTIONS, ...SELECTION_OPTIONS }, anyObject(counting))),
    linear: optional(
      object<LinearHeader>({
        documents: of(integer(1, 2 ** 32 - 1)),
        blockLengths: array(fraction, 3) as unknown as Shape<BlockLengths>,
        step: of(number('', (step) => step > 0 && step <= 1e100)),
        bias: perLabel(real),
        perLabel: perLabel(real),
      }),
    ),
    final: optional(
      object<Final>({
        trust: object<DecisionPolicy>({
          calibration: object<Calibration>({ scale: real, lengthPower: fraction, gapPower: fraction, offset: real }),
          minConfidence: fraction,
          thresholds: optional(perLabel(fraction)),
        }),
        estimate,
        trainedOn: object<TrainingSize>({
          documents: count,
          labelDocuments: perLabel(count),
          labelTokens: perLabel(count),
        }),
      }),
    ),
  })(value);
}
