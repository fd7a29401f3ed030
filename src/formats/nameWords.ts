// What the name of a file or of a shader's variable says about its contents.

export type Meaning = 'depth' | 'motion' | 'colour';

const MEANINGS: Record<Meaning, RegExp> = {
  depth: /depth|^z$|^zbuf|^distances?$/,
  motion: /motion|velocit|vector|flow|^mvs?$|^mvecs?$|^vel$/,
  colour: /^colou?r$|^beauty$|^albedo$|^rgba?$/,
};

/** Words that stand for the same thing in a name. */
const SYNONYMS = [
  ...Object.values(MEANINGS),
  /^prev|^last$|^before$|^history$/,
  /^next$|^after$/,
  /^this$|^curr?(ent)?$/,
  /^pal(ette)?$|clut/,
];

/** The words of "SceneDepthZ_01". Synonyms give the same string. */
export function wordsOf(text: string): Set<string> {
  const words = text.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? [];
  return new Set(
    words
      .map((word) => word.toLowerCase())
      .map((word) => SYNONYMS.find((each) => each.test(word))?.source ?? word),
  );
}

/** Nothing if the name has none of the meanings, or several, as "DepthOfFieldColor" has. */
export function meaningOfName(name: string): Meaning | undefined {
  const words = wordsOf(name);
  const found = (Object.keys(MEANINGS) as Meaning[]).filter((each) => words.has(MEANINGS[each].source));
  return found.length === 1 ? found[0] : undefined;
}
