import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { uptime } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { onExit } from 'signal-exit';
import { BagwiseError } from '../../base/errors.js';
import { statOrNothing } from '../../node/store/output-path.js';
import { systemError } from '../../node/system-error.js';

function isHeld(claim: string, pid: number): boolean {
  // After a restart of the machine, another program may have the same process id.
  if ((statOrNothing(claim)?.mtimeMs ?? 0) < Date.now() - 1000 * uptime()) return false;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/**
 * Makes this process the only one that labels into `path`, and returns what ends that. Each process first leaves a
 * file named by its id and then looks for those of others, so two that start together can never both go on. A model's
 * lock would not do: it takes 20 seconds to expire, and a killed app must start again at once.
 */
export function lockOutput(path: string): () => void {
  const [folder, prefix] = [dirname(path), `.${basename(path)}.lock-`];
  const own = join(folder, prefix + process.pid);
  const remove = (): void => rmSync(own, { force: true });
  try {
    writeFileSync(own, '');
    for (const name of readdirSync(folder)) {
      const [claim, pid] = [join(folder, name), Number(name.slice(prefix.length))];
      if (!name.startsWith(prefix) || !(pid > 0) || claim === own) continue;
      if (isHeld(claim, pid)) {
        const remedy = `Use its page, or stop it. If that process is another program, delete ${claim}.`;
        throw new BagwiseError('system', `process ${pid} is labelling into this file. ${remedy}`, { file: path });
      }
      rmSync(claim, { force: true });
    }
  } catch (error) {
    remove();
    throw systemError(error, path);
  }
  const forget = onExit(remove);
  return () => {
    forget();
    remove();
  };
}
