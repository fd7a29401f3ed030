import { createElement, lazy, type ComponentType } from 'react';

const renewals = new Set<() => void>();

/** React's `lazy`, which would keep a failure for good. This one loads again once a `Guard` has reported it. */
export function lazyPart<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
): ComponentType<Props> {
  const fresh = (): ComponentType<Props> =>
    lazy(() =>
      load().catch((error: unknown) => {
        renewals.add(() => (part = fresh()));
        throw error;
      }),
    );
  let part = fresh();
  return (props) => createElement(part, props);
}

export function forgetFailedParts(): void {
  for (const renew of renewals) renew();
  renewals.clear();
}
