import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import pdfjs from "pdfjs-dist/package.json" with { type: "json" };
import { viteStaticCopy } from "vite-plugin-static-copy";
import { defineConfig, type Plugin } from "vitest/config";

// What PDF.js fetches by name when a file needs it. Assets are cached for good, so the folder has the version.
const pdfAssets = Object.entries({ cmaps: "*", standard_fonts: "*", wasm: "{*.js,LICENSE*OPENJPEG}" }).map(
  ([folder, files]) => ({
    src: `node_modules/pdfjs-dist/${folder}/${files}`,
    dest: `assets/pdfjs-${pdfjs.version}/${folder}`,
  }),
);

// KaTeX offers each font in three formats. Browsers take the first, so the others would only swell the binary.
const onlyWoff2: Plugin = {
  name: "only-woff2",
  enforce: "pre",
  transform: (css, id) =>
    id.endsWith("katex.min.css") ? css.replace(/,url\([^)]+\.(woff|ttf)\) format\([^)]+\)/g, "") : null,
};

// Sonner adds its styles to the page with no nonce, which the Content-Security-Policy refuses. index.css imports them.
const noSonnerStyles: Plugin = {
  name: "no-sonner-styles",
  transform: (code, id) =>
    id.endsWith("sonner/dist/index.mjs") ? code.replace(/^__insertCSS\(".*/m, "") : null,
};

export default defineConfig({
  plugins: [onlyWoff2, noSonnerStyles, react(), tailwindcss(), viteStaticCopy({ targets: pdfAssets })],
  resolve: { tsconfigPaths: true },
  // The script of the diagrams' frame is bundled as a worker's would be, so that it shares no chunk with the page.
  worker: { format: "es" },
  build: {
    outDir: "../services/gateway/internal/console/static/dist",
    emptyOutDir: true,
    // The Content-Security-Policy refuses fonts that are inlined as data: URLs.
    assetsInlineLimit: 0,
    // React changes less often than the console, so browsers keep it across upgrades.
    rolldownOptions: {
      output: {
        codeSplitting: {
          groups: [
            { name: "react", test: /node_modules.react(-dom)?\// },
            // What every page needs compresses better as one file than as dozens.
            { name: "shell", tags: ["$initial"] },
            // So does what a chat needs, which every page that shares a part of it would split further.
            { name: "chat", test: /features.chat.ChatPage/ },
            { name: "messages", test: /features.chat.Messages/ },
          ],
        },
      },
    },
  },
  server: { proxy: { "/api": "http://127.0.0.1:8080", "/v1": "http://127.0.0.1:8080" } },
  test: { include: ["src/**/*.test.ts"] },
});
