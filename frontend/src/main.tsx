import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { followPersonalToken } from "./api/session";
import { App } from "./app/App";
import "./styles/index.css";
import { styleNonce } from "./styles/nonce";

const root = document.getElementById("root");
if (!root) throw new Error("index.html has no #root");

// A dialog stops the page from scrolling with a style sheet, whose nonce it looks for under this name.
Object.assign(window, { __webpack_nonce__: styleNonce });

addEventListener("storage", followPersonalToken);

createRoot(root).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
