import { create } from "zustand";
import { persist } from "zustand/middleware";

export type Theme = "system" | "light" | "dark";

const useChoice = create(persist<{ theme: Theme }>(() => ({ theme: "system" }), { name: "warren.theme" }));

export const useTheme = () => useChoice((choice) => choice.theme);

export function setTheme(theme: Theme) {
  useChoice.setState({ theme });
}
