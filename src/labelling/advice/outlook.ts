import { counted, grouped } from '../../base/phrases.js';
import type { EstimatePoint, Outlook } from '../protocol.js';

/** With fewer scored rows, the interval covers most of the scale. */
export const FEWEST_SCORED = 10;
/** A smaller gain from twice the labels is not worth the work. */
const WORTHWHILE_GAIN = 0.02;
/** Beyond this, an estimate that has not moved says little. */
const WIDEST_INTERVAL = 0.2;

const points = (share: number): string => counted(Math.round(100 * share), 'point');

export function estimateToCome(scored: number): string {
  return `An estimate appears after ${counted(FEWEST_SCORED - scored, 'more random text')}. About every fifth text is random.`;
}

/** Compares the estimate with that of half as many labels. */
function adviceOn(curve: readonly EstimatePoint[]): string {
  const now = curve[curve.length - 1];
  const before = curve.findLast(({ labelled }) => 2 * labelled <= now.labelled);
  const width = now.interval[1] - now.interval[0];
  if (before === undefined) return 'It is too early to tell whether more labels help.';
  const gain = now.accuracy - before.accuracy;
  const since = `since you had ${grouped(before.labelled)} labels`;
  if (gain >= WORTHWHILE_GAIN) {
    const isClear = before.accuracy < now.interval[0];
    return `More labels ${isClear ? 'still' : 'probably still'} help: the estimate has risen by ${points(gain)} ${since}.`;
  }
  if (width > WIDEST_INTERVAL) return 'The estimate is still too rough to tell whether more labels help.';
  return `The estimate has levelled off ${since}. More labels will narrow its range, but may not raise it.`;
}

/** `recorded` are the journal's points, oldest first. `obstacle` says why there is no estimate now, if there is none. */
export function outlookOf(recorded: readonly EstimatePoint[], latest?: EstimatePoint, obstacle?: string): Outlook {
  if (obstacle !== undefined) return { curve: [], advice: obstacle };
  const curve: EstimatePoint[] = [];
  for (const point of latest === undefined ? recorded : [...recorded, latest]) {
    // After an undo, a later point may have fewer labels.
    while (curve.length > 0 && curve[curve.length - 1].labelled >= point.labelled) curve.pop();
    curve.push(point);
  }
  if (curve.length > 0) return { curve, advice: adviceOn(curve) };
  return { curve, advice: 'Working out an estimate…' };
}
