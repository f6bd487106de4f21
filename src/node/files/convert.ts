import { type Controls, inform } from '../../base/controls.js';
import { LIMITS } from '../../base/limits.js';
import { warnOfOddLabels } from '../../base/odd-labels.js';
import { counted } from '../../base/phrases.js';
import { printableJson } from '../../base/printable.js';
import type { Write } from '../store/output-file.js';
import type { Files } from './files.js';

/** Writes each record as a line of JSON, and then says what there was. */
export async function convert(files: Files, write: Write, controls: Controls): Promise<void> {
  const documentsByLabel = new Map<string, number>();
  let records = 0;
  for await (const examples of files.batches()) {
    records += examples.length;
    for (const label of examples.flatMap(({ label, labels }) => labels ?? label ?? []).map(String)) {
      const count = documentsByLabel.get(label) ?? 0;
      // Past the limit of a model the labels are surely misread, and need no more memory to show it.
      if (count > 0 || documentsByLabel.size <= LIMITS.labels.most) documentsByLabel.set(label, count + 1);
    }
    await write(examples.map((example) => `${printableJson(example)}\n`).join(''));
  }
  warnOfOddLabels(documentsByLabel, controls);
  const { size } = documentsByLabel;
  const labels = size > LIMITS.labels.most ? `over ${counted(size - 1, 'label')}` : counted(size, 'label');
  inform(controls, `${counted(records, 'record')}, ${labels}`);
}
