import tailwind from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";

export default defineConfig({
  plugins: [react(), tailwind()],
  resolve: { tsconfigPaths: true },
  build: {
    // The content security policy admits no data: addresses.
    assetsInlineLimit: 0,
    // The bundle is read from the local disk, so one file is quicker than several.
    chunkSizeWarningLimit: 1000,
  },
  test: { env: { TZ: "America/New_York", LC_ALL: "en_GB.UTF-8" } },
});
