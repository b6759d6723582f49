import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";

export default defineConfig({
  plugins: [react(), tailwindcss()],
  resolve: { tsconfigPaths: true },
  build: {
    outDir: "../services/gateway/internal/console/static/dist",
    emptyOutDir: true,
    // The Content-Security-Policy refuses fonts that are inlined as data: URLs.
    assetsInlineLimit: 0,
    // React changes less often than the console, so browsers keep it across upgrades.
    rolldownOptions: {
      output: { codeSplitting: { groups: [{ name: "react", test: /node_modules.react(-dom)?\// }] } },
    },
  },
  server: { proxy: { "/api": "http://127.0.0.1:8080" } },
  test: { include: ["src/**/*.test.ts"] },
});
