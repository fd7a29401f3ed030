import { InputError } from '../core/errors';
import { NAMES_BY_COUNT, type Picture, type Selection } from './picture';
import { countValues, mapField } from './planes';

/**
 * The colours of a picture whose first channel holds indices, or the indices themselves if the settings ask for them.
 * `palette` has a list of bytes for each channel: grey, or red, green, blue and perhaps alpha.
 */
export function withPalette(stored: Picture, palette: ArrayLike<number>[], { indices }: Selection): Picture {
  if (indices) return { ...stored, hasPalette: true, channels: [{ name: 'index' }] };
  const entries = Math.min(...palette.map(({ length }) => length));
  const read: Picture['read'] = async (wanted, progress) => {
    const [field] = await stored.read([0], progress);
    if (countValues(field, (index) => index >= entries) > 0)
      throw new InputError('it is damaged: its palette is too short');
    return wanted.map((channel) => mapField(field, 'u8', (index) => palette[channel][index]));
  };
  const channels = NAMES_BY_COUNT[palette.length]!.map((name) => ({ name, white: 255 }));
  return { ...stored, hasPalette: true, channels, read };
}
