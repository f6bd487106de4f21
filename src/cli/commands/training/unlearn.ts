import type { Command } from '../../command.js';
import { updatingCommand } from './updating.js';

export const command: Command = updatingCommand(-1, {
  details:
    'To correct a label, unlearn the row with the old one and learn it with the new. A row that the model did not ' +
    'learn is refused, and nothing changes.',
  examples: ['unlearn spam.bagwise --as ham=mistake.eml'],
});
