export function mapValues<T, U>(
  record: Readonly<Record<string, T>>,
  map: (value: T, name: string) => U,
): Record<string, U> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, map(value, name)]));
}

export function filterValues<T>(
  record: Readonly<Record<string, T>>,
  keep: (value: T, name: string) => boolean,
): Record<string, T> {
  return Object.fromEntries(Object.entries(record).filter(([name, value]) => keep(value, name)));
}

export function omit<T>(record: Readonly<Record<string, T>>, ...names: string[]): Record<string, T> {
  return filterValues(record, (_, name) => !names.includes(name));
}

/** Looks up a name that a user typed, so "constructor" finds nothing. */
export function own<T>(record: Readonly<Record<string, T>>, name: string): T | undefined {
  return Object.hasOwn(record, name) ? record[name] : undefined;
}

export async function awaitValues<T>(
  record: Readonly<Record<string, T | Promise<T>>>,
): Promise<Record<string, T>> {
  const entries = Object.entries(record).map(async ([name, value]) => [name, await value] as const);
  return Object.fromEntries(await Promise.all(entries));
}
