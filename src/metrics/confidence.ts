import { CONFIDENCE_SCALE, COVERAGE_THRESHOLDS, RELIABILITY_BINS } from './bins.js';
import type { TallyData } from './tally.js';

/** The answers whose probability lies between `from` and `to`: how sure they were on average, and how often right. */
export interface ReliabilityBin {
  readonly from: number;
  readonly to: number;
  readonly documents: number;
  readonly confidence: number;
  readonly accuracy: number;
}

/** What `--min-confidence threshold` would give. */
export interface CoveragePoint {
  readonly threshold: number;
  readonly documents: number;
  readonly coverage: number;
  readonly accuracy: number;
}

/** The points of a reliability diagram. Empty bins are left out. */
export function reliabilityOf({ reliability }: TallyData): ReliabilityBin[] {
  const bins = reliability.map(([documents, right, confidence], index) => ({
    from: index / RELIABILITY_BINS,
    to: (index + 1) / RELIABILITY_BINS,
    documents,
    confidence: confidence / CONFIDENCE_SCALE / documents,
    accuracy: right / documents,
  }));
  return bins.filter(({ documents }) => documents > 0);
}

/** Expected calibration error (Guo et al. 2017): the mean gap between confidence and accuracy, over the bins. */
export function calibrationErrorOf(tally: TallyData): number | undefined {
  let gaps = 0;
  let total = 0;
  for (const { documents, confidence, accuracy } of reliabilityOf(tally)) {
    gaps += documents * Math.abs(confidence - accuracy);
    total += documents;
  }
  return total === 0 ? undefined : gaps / total;
}

/** Accuracy against coverage, from the lowest threshold to the highest that any answer reaches. */
export function coverageOf({ coverage, totals }: TallyData): CoveragePoint[] {
  const points: CoveragePoint[] = [];
  let documents = 0;
  let right = 0;
  for (let bin = coverage.length - 1; bin >= 0; bin--) {
    documents += coverage[bin][0];
    right += coverage[bin][1];
    if (documents === 0) continue;
    const threshold = COVERAGE_THRESHOLDS[bin];
    const share = documents / (totals.documents + totals.outside);
    points.push({ threshold, documents, coverage: share, accuracy: right / documents });
  }
  return points.reverse();
}
