// The cache that Hugging Face's own libraries use, so that no file is downloaded twice. A repository's folder holds
// `blobs/DIGEST`, a link to a blob for each `snapshots/COMMIT/PATH`, and the commit of each branch in `refs/`.
import { homedir } from 'node:os';
import { join } from 'node:path';

export function hubHome(): string {
  const { HF_HOME, XDG_CACHE_HOME } = process.env;
  return HF_HOME || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'huggingface');
}

export function cacheFolderOf(repository: string): string {
  return join(process.env.HF_HUB_CACHE || join(hubHome(), 'hub'), `models--${repository.replace('/', '--')}`);
}

/** Where the prepared file of a commit is kept, beside the files that it was made from. */
export function preparedPathOf(repository: string, commit: string): string {
  return join(cacheFolderOf(repository), 'bagwise', `${commit}.encoder`);
}
