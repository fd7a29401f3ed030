/** What a reader must know before trusting a time. */
export function timingCaveats(software: boolean, clock?: 'gpu' | 'wall'): string[] {
  return [
    software && 'This adapter is software: its times say nothing about a GPU.',
    clock === 'wall' && 'This adapter has no timestamp queries, so these times are from the wall clock.',
  ].filter((caveat) => caveat !== false);
}
