import { InputError } from '../../core/errors';
import { bytesOf, fieldFromBytes } from '../../core/field';
import { fromHalf } from '../../core/half';
import { joinBytes, Reader } from '../binary';
import { inflate } from '../inflate';
import { interleave } from '../planes';
import { decodeDct } from './dct';
import { PIXEL_TYPES, type Chunk, type ExrChannel } from './header';
import { decodeHuffman } from './huffman';
import { expandRuns, unshuffle } from './zip';

// DreamWorks' compression, as OpenEXR's own decoder reads it. Rules in each chunk send a channel,
// by the end of its name, through a cosine transform, through run lengths, or through zlib alone.

const [ZLIB, LOSSY, RUNS] = [0, 1, 2];

interface Rule {
  suffix: string;
  anyCase: boolean;
  dtype: string;
  scheme: number;
  /** 0, 1 or 2 for red, green or blue, which are stored together as Y′CbCr. */
  colour: number;
}

function readRules(reader: Reader): Rule[] {
  const rules: Rule[] = [];
  for (const end = reader.at + reader.u16(); reader.at < end;) {
    const [suffix, flags, type] = [reader.textUntil(0), reader.u8(), reader.u8()];
    rules.push({
      suffix,
      anyCase: Boolean(flags & 1),
      dtype: PIXEL_TYPES[type],
      scheme: (flags >> 2) & 3,
      colour: (flags >> 4) - 1,
    });
  }
  return rules;
}

const layerOf = ({ name }: ExrChannel) => name.slice(0, name.lastIndexOf('.') + 1);

function ruleFor(channel: ExrChannel, rules: Rule[]): Rule | undefined {
  const ending = channel.name.slice(layerOf(channel).length);
  return rules.findLast(
    ({ suffix, anyCase, dtype }) =>
      dtype === channel.dtype &&
      (anyCase ? suffix.toLowerCase() === ending.toLowerCase() : suffix === ending),
  );
}

const wordsOf = (bytes: Uint8Array) => fieldFromBytes('u16', [bytes.length >> 1], bytes).data;

export function unpackDwa(packed: Uint8Array, { channels }: Chunk): Uint8Array {
  const reader = new Reader(packed);
  const [version, plainBytes, ...sizes] = Array.from({ length: 11 }, reader.u64);
  const [runBytes, expandedBytes, acCount, dcCount, acIsZlib] = sizes.slice(4);
  if (version !== 2)
    throw new InputError(`its DWA compression is of version ${version}, which is not supported`);
  const paddedBytes = channels.reduce(
    (sum, { bytes, width, height }) => sum + bytes * (width + 7) * (height + 7),
    0,
  );
  if (Math.max(plainBytes, runBytes, expandedBytes, acCount, dcCount) > 2 * paddedBytes)
    throw new InputError('it is damaged: a DWA chunk claims more data than it has texels');
  const rules = readRules(reader);
  const [plainPart, acPart, dcPart, runPart] = sizes.slice(0, 4).map(reader.take);
  const inflated = (part: Uint8Array, length: number) => (length ? inflate(part, length) : new Uint8Array());
  const plain = new Reader(inflated(plainPart, plainBytes));
  const runs = new Reader(expandRuns(inflated(runPart, runBytes), expandedBytes));
  const coefficients = {
    ac: acIsZlib || !acCount ? wordsOf(inflated(acPart, 2 * acCount)) : decodeHuffman(acPart, acCount),
    dc: wordsOf(unshuffle(inflated(dcPart, 2 * dcCount))),
  };

  const ruled = new Map(channels.map((channel) => [channel, ruleFor(channel, rules)]));
  const lossy = channels.filter((channel) => ruled.get(channel)?.scheme === LOSSY);
  const triples = [...new Set(channels.map(layerOf))]
    .map((layer) =>
      [0, 1, 2].flatMap(
        (colour) => lossy.find((each) => layerOf(each) === layer && ruled.get(each)!.colour === colour) ?? [],
      ),
    )
    .filter(
      (group) =>
        group.length === 3 && new Set(group.map((each) => `${each.xSampling} ${each.ySampling}`)).size === 1,
    );
  const inTriples = new Set(triples.flat());
  const singles = lossy.filter((channel) => !inTriples.has(channel)).map((channel) => [channel]);
  const halves = new Map<ExrChannel, Uint16Array>();
  for (const group of [...triples, ...singles]) {
    const planes = decodeDct(
      coefficients,
      group.length,
      group[0].width,
      group[0].height,
      group.length === 1 && group[0].linear,
    );
    group.forEach((channel, at) => halves.set(channel, planes[at]));
  }

  return joinBytes(
    channels.map((channel) => {
      const { bytes, width, height } = channel;
      const texels = width * height;
      const scheme = ruled.get(channel)?.scheme ?? ZLIB;
      if (scheme === LOSSY) {
        const plane = halves.get(channel)!;
        return new Uint8Array((bytes === 2 ? plane : new Uint32Array(plane).map(fromHalf)).buffer);
      }
      if (scheme !== RUNS) return plain.take(texels * bytes);
      const byByte = Array.from({ length: bytes }, () => fieldFromBytes('u8', [texels], runs.take(texels)));
      return bytesOf(interleave(byByte));
    }),
  );
}
