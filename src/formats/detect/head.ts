import { bytesAt, type Framing, RecordCutter, type Records } from '../bytes/records.js';

/** The start of a text file in UTF-8, from which its format, dialect and columns are found. */
export interface Head {
  readonly file: string;
  readonly bytes: Uint8Array;
  /** Whether the file ends here. */
  readonly isAll: boolean;
}

export interface NumberedText {
  readonly text: string;
  readonly line: number;
}

const STEP_BYTES = 2 ** 14;

/** The first whole records of a head. Bad bytes are left for the reading proper to report. */
export function recordsOf({ file, bytes, isAll }: Head, framing: Framing, most: number): NumberedText[] {
  const cutter = new RecordCutter(file, framing);
  const decoder = new TextDecoder();
  const found: NumberedText[] = [];
  const take = (records: Records): void => {
    for (let at = 0; at < records.spans.length && found.length < most; at += 3) {
      found.push({ text: decoder.decode(bytesAt(records, at)), line: records.firstLine + records.spans[at + 2] });
    }
  };
  for (let at = 0; at < bytes.length && found.length < most; at += STEP_BYTES)
    take(cutter.push(bytes.subarray(at, at + STEP_BYTES)));
  if (isAll && found.length < most) take(cutter.finish());
  return found;
}
