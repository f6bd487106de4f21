import type { CurvePoint } from '../../evaluate/curve/curve.js';
import { meritOf } from '../../metrics/wording.js';
import { curveRows } from '../../report/result-rows.js';
import { bar, table } from './table.js';

/** A line for each point, with a gap between curves. The bar shows accuracy or, for sets of labels, micro F. */
export function formatCurve(points: readonly CurvePoint[], beta: number): string {
  const [header, ...cells] = curveRows(points, beta);
  const rows = points.flatMap((point, at) => {
    const row = [...cells[at], bar(meritOf(point), 30)];
    const startsCurve = at > 0 && (point.method !== points[at - 1].method || point.by !== points[at - 1].by);
    return startsCurve ? [[], row] : [row];
  });
  return table([header, ...rows], { align: points[0].by === null ? 'lrrrl' : 'llrrrl' });
}
