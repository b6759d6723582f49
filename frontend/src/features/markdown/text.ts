import { translations } from "@/i18n/translations";

export const useText = translations({
  en: {
    diagram: "Diagram",
    source: "Show the diagram’s source",
    undrawn: "This diagram can’t be drawn, so its source is shown.",
  },
  zh: {
    diagram: "图表",
    source: "显示图表源码",
    undrawn: "无法绘制此图表，因此显示其源码。",
  },
});
