import type { JsonSchema } from '../../formats/json/rows.js';
import type { RecordSchema } from '../../formats/pipeline/record-schemas.js';
import type { Needs } from '../../formats/pipeline/rows.js';
import type { TableSchema } from '../../formats/table/rows.js';
import { REFUSED_KEY, type RecordShape } from './records-kernel.js';

/** What a schema, or a table's dialect, may set without changing where a record's text and label are. */
const PLAIN_SETTINGS = new Set([
  ...['format', 'text', 'label', 'id', 'labelSeparator', 'kept'],
  ...['dialect', 'names', 'header', 'leastCells'],
]);
const PLAIN_DIALECT = new Set(['delimiter', 'quote', 'isLenient']);

/** Any setting that is not known to be harmless, such as one that the readers gain later, leaves the records to them. */
function setsOnly(settings: object, known: ReadonlySet<string>): boolean {
  return Object.entries(settings).every(([name, value]) => value === undefined || known.has(name));
}

const areDistinct = (items: readonly unknown[]): boolean => new Set(items).size === items.length;

function jsonShape({ text, label }: JsonSchema, needs: Needs, refusedKeys: readonly string[]): RecordShape | undefined {
  const labelKeys = needs.labels === 'unused' ? [] : label;
  const keys = [
    ...labelKeys.map((key) => [key, 0] as const),
    ...text.map((key, at) => [key, at + 1] as const),
    ...refusedKeys.map((key) => [key, REFUSED_KEY] as const),
  ];
  if (!areDistinct(keys.map(([key]) => key)) || keys.some(([key]) => !key.isWellFormed())) return undefined;
  const columns = text.map((_, at) => at + 1);
  return { format: 'json', columns: text.length + 1, label: labelKeys.length > 0 ? 0 : undefined, text: columns, keys };
}

function tableShape({ dialect, names, header, text, label }: TableSchema): RecordShape | undefined {
  if (dialect === undefined || !setsOnly(dialect, PLAIN_DIALECT) || !areDistinct(text)) return undefined;
  const { delimiter, quote } = dialect;
  if (!/^[\t!#-~]$/.test(delimiter) || (quote !== undefined && quote !== '"')) return undefined;
  const readsQuotes = quote !== undefined;
  return { format: 'table', columns: names.length, label, text, delimiter, readsQuotes, textName: header?.[text[0]] };
}

/**
 * How the kernel reads the records of a schema, if it can. It gives only a text and labels, and only where the labels
 * follow from one cell.
 */
export function shapeOf(schema: RecordSchema, needs: Needs, refusedKeys: readonly string[]): RecordShape | undefined {
  if (!setsOnly(schema, PLAIN_SETTINGS) || needs.fields || needs.keep?.length || needs.rawNames !== undefined)
    return undefined;
  if (schema.format === 'fasttext') return { format: 'fasttext', columns: 2, label: 0, text: [1] };
  if (schema.format === 'lines') return { format: 'lines', columns: 2, text: [1] };
  const shape =
    schema.format === 'json'
      ? jsonShape(schema, needs, refusedKeys)
      : schema.format === 'table'
        ? tableShape(schema)
        : undefined;
  return shape?.text.length ? shape : undefined;
}
