// The tables of cross-validation and curves as cells, header first, for the terminal and the report.
import { counted, grouped, percent } from '../base/phrases.js';
import type { CrossValidation } from '../evaluate/cross-validation/cross-validate.js';
import type { CurvePoint } from '../evaluate/curve/curve.js';
import { isMultiLabel } from '../metrics/evaluation.js';
import { deviation, mean } from '../metrics/statistics.js';
import { accuracyName, formatInterval, meritName, meritOf } from '../metrics/wording.js';

type Result = CrossValidation['results'][number];

interface Column {
  readonly name: string;
  readonly values: readonly number[];
}

function columnsOf(result: Result, beta: number): Column[] {
  const { folds } = result;
  const micro = { name: `micro F${beta}`, values: folds.map((fold) => fold.micro.f) };
  return [
    ...(isMultiLabel(result) ? [micro] : []),
    { name: accuracyName(result), values: folds.map((fold) => fold.accuracy) },
    { name: `macro F${beta}`, values: folds.map((fold) => fold.macro.f) },
  ];
}

/** One method's measures, or the first measure of several methods. */
export function foldRows({ results }: CrossValidation, beta: number): { title: string; rows: string[][] } {
  const [first] = results;
  const isOne = results.length === 1;
  const columns = isOne
    ? columnsOf(first, beta)
    : results.map((result) => ({ ...columnsOf(result, beta)[0], name: result.method }));
  const cells = (of: (values: readonly number[]) => number): string[] =>
    columns.map(({ values }) => percent(of(values)));
  const rows = first.folds.map(({ documents }, fold) => [
    String(fold + 1),
    grouped(documents),
    ...cells((values) => values[fold]),
  ]);
  const header = ['fold', 'documents', ...columns.map(({ name }) => name)];
  return {
    title: `${isOne ? first.method : meritName(first, beta)}, in ${counted(rows.length, 'fold')}`,
    rows: [header, ...rows, ['mean', '', ...cells(mean)], ['standard deviation', '', ...cells(deviation)]],
  };
}

export function methodRows({ results }: CrossValidation, beta: number): string[][] {
  const [first] = results;
  const micro = (cell: string): string[] => (isMultiLabel(first) ? [cell] : []);
  return [
    ['method', accuracyName(first), '95% interval', ...micro(`micro F${beta}`), `macro F${beta}`],
    ...results.map((result) => [
      result.method,
      percent(result.accuracy),
      formatInterval(result),
      ...micro(percent(result.micro.f)),
      percent(result.macro.f),
    ]),
  ];
}

export function comparisonRows({ results, comparisons }: CrossValidation): string[][] {
  const rows = comparisons.map(({ methods, difference, p, significant }) => [
    ...(difference < 0 ? methods.toReversed() : methods),
    (100 * Math.abs(difference)).toFixed(1),
    p < 0.001 ? '< 0.001' : p.toFixed(3),
    significant ? 'more than noise' : 'could be noise',
  ]);
  return [['ahead', 'behind', `points of ${accuracyName(results[0])}`, "McNemar's p", 'the gap'], ...rows];
}

export function curveRows(points: readonly CurvePoint[], beta: number): string[][] {
  const rows = points.map((point) => [
    point.method,
    ...(point.by === null ? [] : [point.by]),
    point.all ? `all ${grouped(point.x)}` : grouped(point.x),
    percent(meritOf(point)),
    percent(point.macro.f),
  ]);
  const axis = points[0].by === null ? ['rows'] : ['by', 'terms'];
  return [['method', ...axis, meritName(points[0], beta), `macro F${beta}`], ...rows];
}
