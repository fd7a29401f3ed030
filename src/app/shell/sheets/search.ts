export interface Findable {
  title: string;
  /** Where it belongs, as in "Compare" or "Motion preset". */
  kind: string;
  /** More words to find it by. */
  about?: string;
}

const plain = (text: string) => text.toLowerCase().replaceAll('×', 'x');

/** The entries that hold every word of the query. Those whose titles do come first, and otherwise the order stays. */
export function search<Entry extends Findable>(entries: Entry[], query: string): Entry[] {
  const words = plain(query).split(/\s+/).filter(Boolean);
  const holds = (text: string) => words.every((word) => plain(text).includes(word));
  const rank = ({ title, kind, about = '' }: Entry) =>
    [
      plain(title).startsWith(words.join(' ')),
      holds(title),
      holds(`${title} ${kind}`),
      holds(`${title} ${kind} ${about}`),
    ].indexOf(true);
  return entries.filter((entry) => rank(entry) >= 0).toSorted((one, other) => rank(one) - rank(other));
}
