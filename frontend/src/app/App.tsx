import { QueryClientProvider } from "@tanstack/react-query";
import { useLayoutEffect } from "react";
import { RouterProvider } from "react-router/dom";
import { Toaster } from "sonner";
import { queryClient } from "@/api/queryClient";
import { useTheme } from "@/features/account/theme";
import { useCommonText } from "@/i18n/common";
import { useLanguage } from "@/i18n/language";
import { router } from "./router";

export function App() {
  const common = useCommonText();
  const language = useLanguage();
  const theme = useTheme();
  useLayoutEffect(() => {
    document.documentElement.lang = language;
    document.documentElement.dataset.theme = theme;
  }, [language, theme]);

  return (
    <QueryClientProvider client={queryClient}>
      <RouterProvider router={router} />
      <Toaster
        position="top-center"
        containerAriaLabel={common.notifications}
        toastOptions={{
          unstyled: true,
          classNames: {
            toast: "card flex w-full items-center gap-2.5 px-4 py-3 font-sans shadow-lg",
            description: "text-[0.8125rem] text-muted!",
            success: "[&_svg]:text-accent",
            error: "[&_svg]:text-danger",
          },
        }}
      />
    </QueryClientProvider>
  );
}
