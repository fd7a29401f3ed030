/** What an embedded figure shows: panels by id, and parameters by name. With no panel named, it shows all. */
export interface Choice {
  panels: string[];
  controls: string[];
}

export function choiceIn(fragment: string): Choice {
  const query = new URLSearchParams(fragment.slice(fragment.indexOf('?')));
  const list = (key: string) => query.get(`embed.${key}`)?.match(/[^,\s]+/g) ?? [];
  return { panels: list('panels'), controls: list('controls') };
}

/** `link` ends in a fragment that has a query, as every shared one does. */
export function withChoice(link: string, { panels, controls }: Choice): string {
  const list = (names: string[]) => names.map(encodeURIComponent).join();
  return `${link}&embed.panels=${list(panels)}&embed.controls=${list(controls)}`;
}

export function withoutChoice(fragment: string): string {
  return fragment.replace(/(?<=[?&])embed\.[^&]*&?/g, '').replace(/&$/, '');
}
