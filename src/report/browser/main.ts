// Sorts, folds and opens what the page already holds. It builds no markup, and without it every table shows whole.
import { all, one } from '../../web/browser/dom.js';
import { enableDialog } from './dialog.js';
import { enableFolding, enableSorting, hintAtScrolling } from './tables.js';

/** Shows the outcome, and the dot in the chart, of the target that the slider is at. */
function enableChooser(section: HTMLElement): void {
  const slider = one<HTMLInputElement>('input', section);
  const [outcomes, dots] = [all('.outcome', section), all('.choices > *', section)];
  function show(): void {
    for (const [at, outcome] of outcomes.entries()) {
      outcome.hidden = at !== slider.valueAsNumber;
      dots[at].classList.toggle('chosen', !outcome.hidden);
    }
    slider.ariaValueText = one('p', outcomes[slider.valueAsNumber]).textContent;
  }
  slider.addEventListener('input', show);
  show();
}

all('[data-fold]').forEach(enableFolding);
all<HTMLTableElement>('.sortable').forEach(enableSorting);
all('.wide').forEach(hintAtScrolling);
all('section:has(.chooser)').forEach(enableChooser);
all<HTMLDialogElement>('dialog').forEach(enableDialog);
