/** Starts the window. */
import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { keepFresh } from "@/api/freshness";
import { queryClient } from "@/api/queries";
import { connect } from "@/api/transport";
import { App } from "./app";
import "./theme.css";

keepFresh();
connect();

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      <App />
    </QueryClientProvider>
  </StrictMode>,
);
