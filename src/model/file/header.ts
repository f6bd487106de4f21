import { choice, integer, toggle } from '../../base/kinds.js';
import { byCodePoint } from '../../base/labels.js';
import { LIMITS } from '../../base/limits.js';
import { parseOptions } from '../../base/options.js';
import { renamings } from '../../base/relabel.js';
import type { ColumnChoices } from '../../base/source.js';
import { TEXT_OPTIONS, type TextSettings } from '../../text/options.js';
import {
  type Estimate,
  type Final,
  METHODS,
  type ModelData,
  type ReadingMemory,
  type TrainingSize,
} from '../model-data.js';
import type { Calibration, DecisionPolicy } from '../policy.js';
import {
  anyObject,
  array,
  count,
  fraction,
  object,
  of,
  optional,
  real,
  type Shape,
  type Shapes,
  sound,
  string,
} from './shapes.js';

/** The rules of src/text, with the character classes of Unicode 16.0. */
export const TOKENISER_VERSION = 1;

export interface Header extends Omit<ModelData, 'components'> {
  readonly tokeniser: number;
}

const textSettings: Shape<TextSettings> = (value) => {
  const parsed = parseOptions(TEXT_OPTIONS, anyObject(value));
  sound([parsed.ngrams, parsed.chars, parsed.symbols, parsed.keepCase].every((setting) => setting !== undefined));
  return { ...parsed, stopWords: optional(array(string))(parsed.stopWords) } as TextSettings;
};

const columns = object<Omit<ColumnChoices, 'knownLabels'>>({
  textColumn: optional(array(string)),
  labelColumn: optional(string),
  idColumn: optional(string),
  labelSeparator: optional(string),
  repeats: optional(of(choice(['merge', 'keep']))),
  labelNames: optional(array(string)),
  rename: optional(of(renamings)),
  excludeLabels: optional(array(string)),
  exactLabels: optional(of(toggle)),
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

const READING: Shapes<ReadingMemory> = { columns, labels: optional(array(string)) };

function policyShapes(labels: number): Shapes<DecisionPolicy> {
  return {
    calibration: object<Calibration>({ scale: real, lengthPower: fraction, gapPower: fraction, offset: real }),
    minConfidence: fraction,
    thresholds: optional(array(fraction, labels)),
  };
}

/** Checks a header, and puts it in its canonical form. Keys that it does not know are dropped. */
export function toHeader(value: unknown): Header {
  const { labels } = object({ labels: array(string) })(value);
  sound(labels.length > 0 && labels.length <= LIMITS.labels.most);
  sound(labels.every((label, at) => at === 0 || byCodePoint(labels[at - 1], label) < 0));
  const perLabel = array(count, labels.length);
  return object<Header>({
    method: of(choice(METHODS)),
    labels: () => labels,
    multiLabel: of(toggle),
    tokeniser: of(integer(1, TOKENISER_VERSION)),
    text: textSettings,
    reading: object(READING),
    final: optional(
      object<Final>({
        policy: object(policyShapes(labels.length)),
        estimate,
        trainedOn: object<TrainingSize>({ documents: count, labelDocuments: perLabel, labelTokens: perLabel }),
      }),
    ),
  })(value);
}

/** The names of the entries that are set, such as `text.stem`. */
function settingNames(groups: Record<'text' | 'reading' | 'policy', object>): string[] {
  return Object.entries(groups).flatMap(([group, settings]) =>
    Object.entries(settings).flatMap(([name, value]) => (value === undefined ? [] : `${group}.${name}`)),
  );
}

/** Every setting that is there changes answers, so a release that would drop one must refuse the file. */
export function requiredSettings({ text, reading, final }: Header): string[] {
  return settingNames({ text, reading, policy: final?.policy ?? {} });
}

export function knownSettings(): string[] {
  return settingNames({ text: TEXT_OPTIONS, reading: READING, policy: policyShapes(0) });
}
