// What all three pages use. Text only ever goes in as `textContent`, so a link's text stays text.

export function find<T extends HTMLElement = HTMLElement>(selector: string): T {
  const element = document.querySelector<T>(selector);
  if (!element) throw new Error(`the page has no ${selector}`);
  return element;
}

export function notify(message: string): void {
  find('#notice').hidden = false;
  find('#notice p').textContent = message;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function copyOnClick(selector: string, text: () => string): void {
  const button = find(selector);
  const label = button.textContent;
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(text());
    button.textContent = 'Copied';
    setTimeout(() => (button.textContent = label), 1200);
  };
  button.addEventListener('click', () => {
    copy().catch(() =>
      notify('This browser will not let the page copy, so select the text and copy it.'),
    );
  });
}

export function offer(select: HTMLSelectElement, choices: string[]): void {
  select.append(...choices.map((choice) => new Option(choice)));
}

/** A number as a float literal that every language takes. */
export function literal(value: number): string {
  return /[.e]/.test(String(value)) ? String(value) : `${value}.0`;
}
