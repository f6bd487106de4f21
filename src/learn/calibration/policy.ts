import { UNFAMILIAR } from '../../model/model-data.js';
import { type DecisionPolicy, UNCALIBRATED } from '../../model/policy.js';
import type { Targets } from '../options.js';
import { manyLabelsPolicy } from '../thresholds/many-labels.js';
import { oneLabelPolicy } from '../thresholds/one-label.js';
import { targetsOf } from '../thresholds/targets.js';
import { fitCalibration, type ScoreTraits } from './calibration.js';
import { fitOutside, leastKnownShareOf, typicalitiesOf } from './familiarity.js';
import { type Sample, validRows } from './sample.js';

/** What a policy takes from the model, and not from the sample. */
export interface PolicyBasis extends ScoreTraits, Pick<DecisionPolicy, 'parents' | 'typicalities'> {
  /** Whether the model rests on terms alone, and so can know too little of a text. */
  readonly hasOnlyTerms: boolean;
}

/**
 * A promise of precision that rests on training data alone says nothing of texts that fit no label, so it turns the
 * strangest texts away. Outside rows, or a sample of live traffic, show what such texts do.
 */
export function guardsAgainstStrangeTexts({ rows, origin }: Sample, { precision, minFamiliarity }: Targets): boolean {
  const knowsTraffic = origin === 'sample' || rows.some(({ source }) => source.isOutside);
  return precision !== undefined && minFamiliarity === undefined && !knowsTraffic;
}

/** Fits a model's whole decision policy: calibration, familiarity, and the thresholds that its targets need. */
export function fitPolicy(sample: Sample, basis: PolicyBasis, options: Targets): DecisionPolicy {
  const valid = validRows(sample);
  const multiLabel = sample.link === 'sigmoid';
  const leastKnownShare = basis.hasOnlyTerms && !multiLabel ? leastKnownShareOf(valid) : undefined;
  const plain: DecisionPolicy = {
    ...UNCALIBRATED,
    calibration: { ...fitCalibration(sample, basis), leastKnownShare },
    parents: basis.parents,
    typicalities: basis.typicalities ?? typicalitiesOf(valid),
    minFamiliarity: guardsAgainstStrangeTexts(sample, options) ? UNFAMILIAR : options.minFamiliarity || undefined,
    outside: options.outside,
  };
  const policy = valid.length < sample.rows.length ? { ...plain, fit: fitOutside(sample, plain) } : plain;
  return (multiLabel ? manyLabelsPolicy : oneLabelPolicy)(sample, policy, targetsOf(options, sample.labels));
}
