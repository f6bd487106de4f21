// The tables of cross-validation, curves and comparisons as cells, header first, for the terminal and the report.
import { counted, grouped, percent } from '../base/phrases.js';
import type { ModelComparison } from '../evaluate/compare/compare.js';
import { points } from '../evaluate/compare/verdict.js';
import type { CrossValidation } from '../evaluate/cross-validation/cross-validate.js';
import type { CurvePoint } from '../evaluate/curve/curve.js';
import type { PairedTest } from '../metrics/comparisons.js';
import { type Evaluation, isMultiLabel } from '../metrics/evaluation.js';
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

export function curveRows(curve: readonly CurvePoint[], beta: number): string[][] {
  const rows = curve.map((point) => [
    point.method,
    ...(point.by === null ? [] : [point.by]),
    point.all ? `all ${grouped(point.x)}` : grouped(point.x),
    percent(meritOf(point)),
    percent(point.macro.f),
  ]);
  const axis = curve[0].by === null ? ['rows'] : ['by', 'terms'];
  return [['method', ...axis, meritName(curve[0], beta), `macro F${beta}`], ...rows];
}

/** The old model's figures beside the new one's. Nothing where the rows have no labels. */
export function modelRows(comparison: ModelComparison, beta: number): string[][] | undefined {
  const { old, new: next, difference, p = 1, answered } = comparison;
  if (old === undefined || next === undefined || difference === undefined) return undefined;
  const row = (
    name: string,
    before: number,
    after: number,
    test?: Pick<PairedTest, 'low' | 'high' | 'p'>,
  ): string[] => [
    name,
    percent(before),
    percent(after),
    points(after - before),
    ...(test
      ? [`${points(test.low)} to ${points(test.high)}`, test.p < 0.001 ? '<0.001' : test.p.toFixed(3)]
      : ['', '']),
  ];
  const plain = (name: string, figure: (one: Evaluation) => number): string[] => row(name, figure(old), figure(next));
  const { right, wrong } = answered;
  const withholds = [old, next].some((one) => one.answered.coverage < 1 || one.outside !== undefined);
  const rows = [
    ['figure', 'old', 'new', 'change', '95% interval', 'p'],
    row(accuracyName(old), old.accuracy, next.accuracy, { ...difference, p }),
    isMultiLabel(old) && plain(`micro F${beta}`, ({ micro }) => micro.f),
    plain(`macro F${beta}`, ({ macro }) => macro.f),
    withholds && plain('answered', (one) => one.answered.coverage),
    withholds && right && row('answered rightly', right.old, right.new, right),
    withholds && wrong && row('answered wrongly', wrong.old, wrong.new, wrong),
    old.outside && plain('outside refused', ({ outside }) => outside?.refused ?? 0),
  ];
  return rows.filter(Array.isArray);
}
