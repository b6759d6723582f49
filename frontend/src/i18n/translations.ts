import { type Language, useLanguage } from "./language";

/**
 * Makes the hook that gives a feature its text. English sets the keys, so a
 * translation that lacks one, or takes other parameters, does not compile.
 */
export function translations<Text>(text: { en: Text } & Record<Language, NoInfer<Text>>) {
  return function useText(): Text {
    return text[useLanguage()];
  };
}

/** Finds the text for a word from the server, which may know newer words than the console. */
export function lookUp<Value>(table: Record<string, Value>, word: string): Value | undefined {
  return Object.hasOwn(table, word) ? table[word] : undefined;
}
