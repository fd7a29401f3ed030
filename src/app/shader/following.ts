import { create } from 'zustand';
import { tryStorage } from '../../viewer/storage';

const KEY = 'texelscope.follows';

/** The shader on the disk that this tab follows, and how that is going, in words. */
export const useFollowing = create<{ main?: string; status?: string }>(() => ({}));

/**
 * Under `texelscope SHADER`, the token by which the server gives out that shader. It moves from the address to the
 * tab's own storage, so that it is in no link that the user copies.
 */
export function takeToken(): { token: string; isNew: boolean } | undefined {
  const given = new URLSearchParams(location.search).get('follow');
  if (given) {
    tryStorage('sessionStorage', (storage) => storage.setItem(KEY, given));
    history.replaceState(null, '', location.pathname);
  }
  const token = given ?? tryStorage('sessionStorage', (storage) => storage.getItem(KEY));
  return token ? { token, isNew: Boolean(given) } : undefined;
}

export function forgetToken(): void {
  tryStorage('sessionStorage', (storage) => storage.removeItem(KEY));
}
