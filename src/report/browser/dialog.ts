import { grouped } from '../../base/phrases.js';
import { all, one } from '../../web/browser/dom.js';

/** Each opener shows its group of examples. Escape, Back and a click beside the dialog all close it. */
export function enableDialog(dialog: HTMLDialogElement): void {
  function open({ title, dataset }: HTMLElement): void {
    const chosen = all(`[data-groups~="${dataset.show}"]`, one<HTMLTemplateElement>('#examples').content);
    const total = Number(dataset.total);
    one('#chosen').textContent = title;
    one('#held').textContent =
      chosen.length < total ? `This page holds ${chosen.length} of the ${grouped(total)}.` : '';
    one('ol', dialog).replaceChildren(...chosen.map((item) => item.cloneNode(true)));
    dialog.showModal();
    dialog.scrollTop = 0;
    history.pushState('dialog', '');
  }
  for (const opener of all('[data-show]')) opener.addEventListener('click', () => open(opener));

  addEventListener('popstate', () => history.state === 'dialog' || dialog.close());
  dialog.addEventListener('close', () => history.state === 'dialog' && history.back());
  // The content fills the dialog, so only its backdrop has the dialog itself as the target. A selection of text that
  // ends over the backdrop counts as a click too, which is why the press must also have been there.
  let pressed: EventTarget | null = null;
  dialog.addEventListener('pointerdown', ({ target }) => {
    pressed = target;
  });
  dialog.addEventListener('click', ({ target }) => target === dialog && pressed === dialog && dialog.close());
}
