import { type Controls, inform } from '../../base/controls.js';
import type { Example } from '../../base/documents.js';
import { LIMITS } from '../../base/limits.js';
import { counted } from '../../base/phrases.js';
import { printableJson } from '../../base/printable.js';
import { noteRespellings, Speller, warnOfLoneLabels } from '../../base/relabelling/spellings.js';
import type { Write } from '../store/output-file.js';
import type { Files } from './files.js';

const labelsOf = ({ label, labels }: Example): string[] => [labels ?? label ?? []].flat().map(String);

function respelt(example: Example, speller: Speller): Example {
  const labels = speller.spell(labelsOf(example));
  return example.labels ? { ...example, labels } : labels.length > 0 ? { ...example, label: labels[0] } : example;
}

/** Writes each record as a line of JSON, and then says what there was. */
export async function convert(files: Files, write: Write, controls: Controls): Promise<void> {
  const documentsByLabel = new Map<string, number>();
  let records = 0;
  let speller: Speller | undefined;
  for await (const read of files.batches()) {
    if (read.length > 0 && !files.columns.exactLabels) speller ??= new Speller(read.flatMap(labelsOf));
    const examples = read.map((example) => (speller === undefined ? example : respelt(example, speller)));
    records += examples.length;
    for (const label of examples.flatMap(labelsOf)) {
      const count = documentsByLabel.get(label) ?? 0;
      // Past the limit of a model the labels are surely misread, and need no more memory to show it.
      if (count > 0 || documentsByLabel.size <= LIMITS.labels.most) documentsByLabel.set(label, count + 1);
    }
    await write(examples.map((example) => `${printableJson(example)}\n`).join(''));
  }
  if (speller !== undefined) noteRespellings(speller.changes, controls);
  warnOfLoneLabels(documentsByLabel, controls);
  const { size } = documentsByLabel;
  const labels = size > LIMITS.labels.most ? `over ${counted(size - 1, 'label')}` : counted(size, 'label');
  inform(controls, `${counted(records, 'record')}, ${labels}`);
}
