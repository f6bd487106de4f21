import type { Controls } from '../../base/controls.js';
import { BagwiseError } from '../../base/errors.js';
import { choice, integer, list } from '../../base/kinds.js';
import { type Declarations, type Given, type Kind, type Parsed, parseOptions } from '../../base/options.js';
import { option } from '../../base/remedies.js';
import type { Examples } from '../../base/source.js';
import { MEASURES } from '../../counts/options.js';
import { EXPERIMENT_OPTIONS } from '../cross-validation/experiment.js';
import { checkSplit, SPLIT_OPTIONS } from '../cross-validation/splits.js';
import type { Step } from './steps.js';

export const DEFAULT_HOLDOUT = 0.25;

const step: Kind<Step, Step> = {
  expects: 'a whole number of 1 or more, or "all"',
  parse: (given) => (given === 'all' ? given : integer(1).parse(given)),
};

export const AXIS_OPTIONS = {
  over: {
    kind: choice(['size', 'features']),
    argument: 'size|features',
    default: 'size',
    help: 'vary the number of training rows, or of selected terms',
  },
  at: {
    kind: list(step),
    argument: '10,100,all',
    help: 'the numbers of rows or terms to try (default: 10, 30, 100… all)',
  },
  by: {
    kind: list(choice(MEASURES)),
    argument: 'a,b',
    help: `how to select terms: one or more of ${MEASURES.join(', ')} (default: mi)`,
  },
} as const satisfies Declarations;

export const CURVE_OPTIONS = { ...EXPERIMENT_OPTIONS, ...AXIS_OPTIONS } as const;

export interface CurveOptions extends Given<typeof CURVE_OPTIONS>, Controls {
  /** Without it, a part of the examples is held out. */
  test?: Examples;
}

export type CurveSettings = Parsed<typeof CURVE_OPTIONS>;

export function curveSettingsOf(options: CurveOptions): CurveSettings {
  const settings = parseOptions(CURVE_OPTIONS, options);
  checkSplit(settings);
  const splitting = Object.keys(SPLIT_OPTIONS).find((name) => settings[name as keyof typeof SPLIT_OPTIONS]);
  if (options.test !== undefined && splitting !== undefined) {
    throw new BagwiseError(
      'bad-option',
      `with ${option('test')} the data is not split, so leave out ${option(splitting)}.`,
    );
  }
  if (settings.over === 'size' && settings.by !== undefined) {
    throw new BagwiseError(
      'bad-option',
      `${option('by')} goes with ${option('over', 'features')}. To select terms for a curve over size, use ${option('select')}.`,
    );
  }
  if (settings.over === 'features' && settings.select !== undefined) {
    throw new BagwiseError(
      'bad-option',
      `${option('over', 'features')} selects the terms itself. Use ${option('by')} and ${option('at')} in place of ${option('select')}.`,
    );
  }
  return settings.folds === undefined ? { ...settings, holdout: settings.holdout ?? DEFAULT_HOLDOUT } : settings;
}
