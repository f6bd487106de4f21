import { BagwiseError } from '../../base/errors.js';
import { option } from '../../base/remedies.js';
import { AS_WRITTEN, reviewLabels } from '../../formats/labels/review.js';
import { type Block, rowsIn } from '../../formats/pipeline/blocks.js';
import { blocksOf, type Pass } from './blocks.js';
import { type Input, nameOf } from './input.js';
import { listInputs } from './inputs.js';

async function* withLabelsFrom(path: string, inputs: readonly Input[], pass: Pass): AsyncIterable<Block> {
  const { joinLabels, LABEL_TABLE_NEEDS } = await import('../../formats/labels/labels-from.js');
  const { settings, needs } = pass;
  // The texts may be in a format, a sheet or a split that the table of labels does not share. Its id may have another name.
  const own = {
    ...settings,
    format: undefined,
    sheet: undefined,
    split: undefined,
    textColumn: undefined,
    repeats: 'keep' as const,
    idColumn: undefined,
  };
  const labelPass = { ...pass, settings: own, needs: LABEL_TABLE_NEEDS, onProgress: undefined };
  const labels = reviewLabels(blocksOf(await listInputs([path], {}), labelPass), labelPass);
  const texts = blocksOf(inputs, { ...pass, needs: { ...needs, labels: 'unused', everyRow: true } });
  // The labels are settled by now, but a text may still have a row for each of them.
  yield* reviewLabels(joinLabels(texts, labels, pass), { ...pass, labelRules: AS_WRITTEN });
}

/** The blocks of the inputs, with their labels settled as far as the first rows allow. */
export async function* labelledBlocks(inputs: readonly Input[], pass: Pass): AsyncIterable<Block> {
  const { settings, needs } = pass;
  const isLive = needs.labels !== 'required' && inputs.some(({ size }) => size === undefined);
  const blocks =
    settings.labelsFrom === undefined || needs.labels === 'unused' || needs.rawNames !== undefined
      ? reviewLabels(blocksOf(inputs, pass), { ...pass, isLive })
      : withLabelsFrom(settings.labelsFrom, inputs, pass);
  let rows = 0;
  for await (const block of blocks) {
    rows += rowsIn(block);
    yield block;
  }
  if (rows > 0 || needs.labels !== 'required' || inputs.length === 0) return;
  const others = inputs.length > 1 ? ', and neither have the other inputs' : '';
  throw new BagwiseError('too-little-data', `this has no rows${others}. Check the path and ${option('format')}.`, {
    file: nameOf(inputs[0]),
  });
}
