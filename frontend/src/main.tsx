import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { followPersonalToken } from "./api/session";
import { App } from "./app/App";
import "./styles/index.css";

const root = document.getElementById("root");
if (!root) throw new Error("index.html has no #root");

addEventListener("storage", followPersonalToken);

createRoot(root).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
