import { cleanLabels } from '../base/labels.js';
import type { RecordParts } from './pipeline/rows.js';

const PREFIX = '__label__';
const LABEL = /(?<!\S)__label__(\S*)\s*/g;

export function hasFastTextLabel(line: string): boolean {
  return /(?<!\S)__label__\S/.test(line);
}

/** As in fastText, any word of the line that starts with `__label__` is a label. The rest is the text. */
export function parseFastText(line: string): RecordParts {
  const labels: string[] = [];
  let text = '';
  let from = 0;
  for (let at = line.indexOf(PREFIX); at >= 0; at = line.indexOf(PREFIX, from)) {
    LABEL.lastIndex = at;
    const match = LABEL.exec(line);
    if (match === null) break;
    labels.push(match[1]);
    text += line.slice(from, match.index);
    from = LABEL.lastIndex;
  }
  const cleaned = cleanLabels(labels);
  return { text: (text + line.slice(from)).trim(), labels: cleaned?.length ? cleaned : undefined };
}
