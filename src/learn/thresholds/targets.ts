// Meets a target of precision or recall with a threshold, or says what is within reach instead.

import { BagwiseError } from '../../base/errors.js';
import { labelSharesOf } from '../../base/label-shares.js';
import { counted, grouped, listed, percent, quoted } from '../../base/phrases.js';
import { speltAs } from '../../base/relabelling/spellings.js';
import { option } from '../../base/remedies.js';
import { groupsIn, type Sample } from '../calibration/sample.js';
import type { Targets } from '../options.js';
import {
  assured,
  assuredPrecision,
  bestPoint,
  groupsToAssure,
  type OperatingPoint,
  pointForPrecision,
} from './operating-points.js';

export interface Target {
  readonly measure: 'precision' | 'recall';
  readonly share: number;
  /** A position among the labels. Without one, the target is for all answers together. */
  readonly label?: number;
}

const EACH_LABEL = '*';

/** The targets that the options give. One for a single label wins over that for each. */
export function targetsOf(options: Pick<Targets, Target['measure']>, labels: readonly string[]): Target[] {
  return (['precision', 'recall'] as const).flatMap((measure) => {
    const entries = labelSharesOf(options[measure]).map(({ label, share }) => ({
      label: label && speltAs(labels, [label])[0],
      share,
    }));
    return entries.flatMap(({ label: name, share }): Target[] => {
      if (name === undefined) return [{ measure, share }];
      if (labels.includes(name)) return [{ measure, share, label: labels.indexOf(name) }];
      if (name !== EACH_LABEL) {
        throw new BagwiseError(
          'bad-option',
          `${option(measure)} names ${quoted(name)}, but the labels are ${listed(labels, 20)}.`,
        );
      }
      const unnamed = [...labels.keys()].filter((label) => !entries.some((entry) => entry.label === labels[label]));
      return unnamed.map((label) => ({ measure, share, label }));
    });
  });
}

/** A target as a user gives it. */
export function targetOption({ measure, share, label }: Target, labels: readonly string[]): string {
  return option(measure, label === undefined ? share : `${labels[label]}=${share}`);
}

function rowsNeeded({ rows }: Sample, times: number): string {
  const needed = Number((1.05 * times * rows.length).toPrecision(2));
  return `It needs about ${grouped(Math.max(needed, rows.length + 1))} scored rows like these, and there are ${grouped(rows.length)}.`;
}

const NO_ANSWERS: OperatingPoint = { threshold: 1, given: 0, right: 0, groups: 0 };

function outOfReach(target: Target, sample: Sample, reachable: number, advice: string): OperatingPoint {
  if (sample.onUnmet !== undefined) {
    sample.onUnmet();
    return NO_ANSWERS;
  }
  const share = Math.floor(1000 * reachable) / 1000;
  const offer =
    share > 0
      ? ` With a margin for the size of the data, ${targetOption({ ...target, share }, sample.labels)} is in reach.`
      : '';
  throw new BagwiseError(
    'unmet',
    `${targetOption(target, sample.labels)} is out of reach with this data. ${advice}${offer}`,
  );
}

/** The most generous of some operating points that keeps a promise of precision. */
export function meetPrecision(target: Target, points: readonly OperatingPoint[], sample: Sample): OperatingPoint {
  const point = pointForPrecision(points, target.share);
  if (point !== undefined) return point;
  const best = bestPoint(points, assuredPrecision);
  if (best === undefined)
    return outOfReach(target, sample, 0, `No ${sample.origin} row would get such an answer. Add rows.`);
  const times = points.reduce(
    (least, { right, given, groups }) => Math.min(least, groupsToAssure(target.share, right / given) / groups),
    Infinity,
  );
  const measured = `At best, ${percent(best.right / best.given)} of ${counted(best.given, `${sample.origin} answer`)} were right.`;
  // A few lucky answers at the top say little of what many more rows would show.
  const advice = times <= 100 ? rowsNeeded(sample, times) : 'It needs a better model, or cleaner labels.';
  return outOfReach(target, sample, assuredPrecision(best), `${measured} ${advice}`);
}

/** The strictest of a label's operating points that keeps a promise of recall. */
function meetRecall(target: Target, points: readonly OperatingPoint[], sample: Sample): OperatingPoint {
  const own = sample.rows.filter(({ truth }) => truth.includes(target.label as number));
  const groups = groupsIn(own);
  const point = points.find(({ right }) => assured(right / own.length, groups) >= target.share);
  if (point !== undefined) return point;
  const found = (points.at(-1)?.right ?? 0) / own.length || 0;
  const times = groupsToAssure(target.share, found) / groups;
  const advice = Number.isFinite(times)
    ? rowsNeeded(sample, times)
    : `Only ${percent(found)} of them can get any answer. Add rows.`;
  return outOfReach(
    target,
    sample,
    assured(found, groups),
    `The label has ${counted(own.length, `${sample.origin} row`)}. ${advice}`,
  );
}

/** The point that meets a label's targets, of which there are one or two. */
export function meetLabelTargets(
  targets: readonly Target[],
  points: readonly OperatingPoint[],
  sample: Sample,
): OperatingPoint {
  const [precision, recall] = (['precision', 'recall'] as const).map((name) =>
    targets.find(({ measure }) => measure === name),
  );
  const least = recall && meetRecall(recall, points, sample);
  if (precision === undefined) return least as OperatingPoint;
  return meetPrecision(
    precision,
    points.filter(({ given }) => given >= (least?.given ?? 0)),
    sample,
  );
}
