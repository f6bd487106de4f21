import { choice, integer, toggle } from '../../base/kinds.js';
import { byCodePoint } from '../../base/labels.js';
import { LIMITS } from '../../base/limits.js';
import { parseOptions } from '../../base/options.js';
import { renamings } from '../../base/relabelling/rules.js';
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
  tuple,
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

const COLUMNS: Shapes<Omit<ColumnChoices, 'knownLabels'>> = {
  textColumn: optional(array(string)),
  labelColumn: optional(string),
  idColumn: optional(string),
  labelSeparator: optional(string),
  repeats: optional(of(choice(['merge', 'keep']))),
  labelNames: optional(array(string)),
  rename: optional(of(renamings)),
  excludeLabels: optional(array(string)),
  exactLabels: optional(of(toggle)),
};

const estimate = object<Estimate>({
  documents: count,
  accuracy: fraction,
  interval: tuple(fraction, 2),
  majorityBaseline: fraction,
  micro: object<Estimate['micro']>({ f: fraction }),
  macro: object<Estimate['macro']>({ f: fraction }),
  answered: object({ coverage: fraction, accuracy: fraction }),
});

const READING: Shapes<ReadingMemory> = { columns: object(COLUMNS), labels: optional(array(string)) };

function calibrationShapes(labels: number): Shapes<Calibration> {
  return {
    scale: real,
    lengthPower: fraction,
    gapPower: fraction,
    offset: real,
    shifts: optional(array(real, labels)),
    leastKnownShare: optional(fraction),
    positiveScale: optional(real),
    rank: optional(tuple(real, 2)),
  };
}

function policyShapes(labels: number): Shapes<DecisionPolicy> {
  const thresholds = optional(array(fraction, labels));
  return {
    calibration: object(calibrationShapes(labels)),
    minConfidence: fraction,
    thresholds,
    recallThresholds: thresholds,
    parents: optional(array(tuple(of(integer(0, labels - 1)), 2))),
    typicalities: optional(array(real)),
    minFamiliarity: optional(fraction),
    outside: optional(string),
    fit: optional(tuple(real, 3)),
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
      object<Omit<Final, 'seen'>>({
        policy: object(policyShapes(labels.length)),
        estimate: optional(estimate),
        trainedOn: object<TrainingSize>({ documents: count, labelDocuments: perLabel, labelTokens: perLabel }),
        trainedWith: optional((options) => ({ ...anyObject(options) })),
        hasSample: optional(of(toggle)),
        expected: optional(object({ documents: count, answered: count, unfamiliar: count, labels: perLabel })),
      }),
    ),
  })(value);
}

/** The names of the entries that are set, such as `text.stem`. */
function settingNames(groups: Record<'text' | 'reading' | 'columns' | 'policy' | 'calibration', object>): string[] {
  return Object.entries(groups).flatMap(([group, settings]) =>
    Object.entries(settings).flatMap(([name, value]) => (value === undefined ? [] : `${group}.${name}`)),
  );
}

/** Every setting that is there changes answers, so a release that would drop one must refuse the file. */
export function requiredSettings({ text, reading, final }: Header): string[] {
  const { policy } = final ?? {};
  return settingNames({
    text,
    reading,
    columns: reading.columns,
    policy: policy ?? {},
    calibration: policy?.calibration ?? {},
  });
}

export function knownSettings(): string[] {
  return settingNames({
    text: TEXT_OPTIONS,
    reading: READING,
    columns: COLUMNS,
    policy: policyShapes(0),
    calibration: calibrationShapes(0),
  });
}
