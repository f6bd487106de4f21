import { writeAtomically } from './atomic-write.js';
import { checkOutputPath } from './output-path.js';

export type Write = (text: string) => void | Promise<void>;

/**
 * Streams what `produce` writes into a file, which appears whole or not at all and is never one of `inputs`. A name
 * that ends in .gz is gzipped.
 */
export async function writeOutputFile(
  path: string,
  inputs: readonly string[],
  produce: (write: Write) => Promise<void>,
): Promise<void> {
  checkOutputPath(path, inputs);
  // Gzip members may follow one another, so each piece is packed by itself.
  const pack = /\.gz$/i.test(path) ? (await import('node:zlib')).gzipSync : (text: string) => text;
  await writeAtomically(path, async (append) => {
    await append(pack(''));
    await produce((text) => append(pack(text)));
  });
}
