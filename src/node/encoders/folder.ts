import { open, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Repository } from '../../encoder/repository.js';
import type { RandomAccess } from '../../encoder/safetensors.js';
import { systemError } from '../system-error.js';

/** `undefined` if there is no such file. */
export async function openParts(path: string): Promise<RandomAccess | undefined> {
  const stats = await stat(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT') throw systemError(error, path);
  });
  if (!stats?.isFile()) return undefined;
  async function read(start: number, length: number): Promise<Uint8Array> {
    const bytes = new Uint8Array(length);
    try {
      const file = await open(path);
      await file.read(bytes, 0, length, start).finally(() => file.close());
    } catch (error) {
      throw systemError(error, path);
    }
    return bytes;
  }
  return { name: path, size: stats.size, read };
}

export function folderRepository(folder: string): Repository {
  return { name: folder, open: (path) => openParts(join(folder, path)) };
}
