import { create } from 'zustand';
import type { Preview } from '../../formats/preview';
import type { Kind } from '../../formats/presets';

export interface Answer<Value> {
  value: Value;
  label: string;
  /** A second line, such as what it would replace. */
  detail?: string;
  /** What the file looks like with this answer. `nearIsOne` is for depth. */
  picture?: { kind: Kind; nearIsOne?: boolean; preview: Promise<Preview> };
}

export interface Question<Value> {
  title: string;
  text: string;
  /** The likeliest first. */
  answers: Answer<Value>[];
  /** Unlikely ones, which are offered in a list. */
  others?: Answer<Value>[];
  othersLabel?: string;
}

/** The question on the screen, and the way to answer it. */
export const useQuestion = create<{ question?: Question<unknown>; reply?: (value?: unknown) => void }>(
  () => ({}),
);

/** Gives the value of the user's answer, or nothing if they close the question or another takes its place. */
export function ask<Value>(question: Question<Value>): Promise<Value | undefined> {
  useQuestion.getState().reply?.();
  return new Promise((resolve) => {
    const reply = (value?: unknown) => {
      useQuestion.setState({ question: undefined, reply: undefined });
      resolve(value as Value | undefined);
    };
    useQuestion.setState({ question, reply });
  });
}
