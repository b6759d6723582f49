import { create } from "zustand";
import { persist } from "zustand/middleware";

/** Each language under its own name for itself. */
export const languages = { en: "English", zh: "中文" };
export type Language = keyof typeof languages;

const isLanguage = (code: string): code is Language => Object.hasOwn(languages, code);

/** The first of the browser's languages that the console speaks. */
export function matchLanguage(tags: readonly string[]): Language {
  return tags.map((tag) => tag.toLowerCase().replace(/-.*/, "")).find(isLanguage) ?? "en";
}

const useChoice = create(persist<{ language?: Language }>(() => ({}), { name: "warren.language" }));

export function useLanguage(): Language {
  return useChoice((choice) => choice.language) ?? matchLanguage(navigator.languages);
}

export function setLanguage(language: Language) {
  useChoice.setState({ language });
}
