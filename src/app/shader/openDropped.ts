import { blaming, InputError } from '../../core/errors';
import { limits } from '../../core/limits';
import { own } from '../../core/records';
import { decodeSource } from '../../core/sourceText';
import { replacesMost } from '../drafts/replacesMost';
import { ask } from '../files/questions';
import { currentDocument } from '../store';
import { asIncludes, candidatesIn, gatherShader } from './findShader';
import { openShader, updateShader, type PickData } from './openShader';
import { endingOf, isSourceName } from './recognise';

/** More shaders than this are offered in a list, and not as buttons. */
const MOST_BUTTONS = 6;

const isInFolder = ({ name }: File) => name.includes('/');

export async function readTexts(files: File[]): Promise<Record<string, string>> {
  const read = async (file: File) => {
    if (file.size > limits.textBytes)
      throw new InputError(`${file.name} has ${file.size} bytes; a shader has at most ${limits.textBytes}`);
    return [
      file.name,
      (await blaming(file.name, async () => decodeSource(await file.bytes()))).replaceAll('\r\n', '\n'),
    ];
  };
  return Object.fromEntries(await Promise.all(files.map(read)));
}

/** Files that were dropped by themselves are all meant. Of a folder's, only those that are named after an input. */
function dataAmong(files: File[]): PickData {
  const stem = ({ name }: File) => name.replace(/^.*\/|\.\w+$/g, '').toLowerCase();
  return (inputs) => [
    ...files.filter((file) => !isInFolder(file)),
    ...inputs.flatMap((input) => {
      const named = files.filter((file) => isInFolder(file) && stem(file) === input.toLowerCase());
      return named.length === 1 ? named : [];
    }),
  ];
}

function chooseAmong(paths: string[]): Promise<string | undefined> {
  const answers = paths.map((path) => ({ value: path, label: path }));
  const few = answers.length <= MOST_BUTTONS;
  return ask({
    title: 'Which shader should run?',
    text: `There are ${paths.length} among these files. What it includes is opened with it.`,
    answers: few ? answers : [],
    others: few ? undefined : answers,
    othersLabel: 'Choose a shader',
  });
}

/** Opens files among which are a shader's: a new shader, or newer or missing files of the present one. */
export async function openDropped(files: File[]): Promise<void> {
  const texts = await readTexts(files.filter(({ name }) => isSourceName(name)));
  const pickData = dataAmong(files.filter(({ name }) => !isSourceName(name)));
  const { edits, shader } = currentDocument().a;
  const further = shader?.main ? asIncludes(texts, edits, shader.main) : {};
  const candidates = candidatesIn(texts);
  const bringsShader = candidates.some(
    (path) => endingOf(texts[path]) && !Object.values(further).includes(texts[path]),
  );
  const newMain = shader?.main && own(further, shader.main);
  const isAnother = newMain ? replacesMost(edits[shader.main!] ?? '', newMain) : false;
  // A folder that the shader lacked may hold other shaders too.
  const fillsGap = Object.keys(further).some((path) => !Object.hasOwn(edits, path));
  if (Object.keys(further).length > 0 && !isAnother && (fillsGap || !bringsShader))
    return updateShader(further, pickData);

  if (candidates.length === 0) {
    const [first] = Object.keys(texts);
    throw new InputError(
      `${first} is a file for a shader to include, and ${shader?.main ? `${shader.main} does not ask for it` : 'no shader is open'}. Drop it together with its shader`,
    );
  }
  const path = candidates.length === 1 ? candidates[0] : await chooseAmong(candidates);
  if (path === undefined) return;
  const found = gatherShader(texts, path);
  const isNewVersion = found.main === shader?.main && !replacesMost(edits[found.main] ?? '', texts[path]);
  await (isNewVersion ? updateShader(found.texts, pickData) : openShader(found.main, found.texts, pickData));
}
