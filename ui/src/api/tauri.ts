/** Reaches the host from the desktop window. */
import { invoke } from "@tauri-apps/api/core";
import { listen } from "@tauri-apps/api/event";
import type { Channel } from "./channel";
import type { Event } from "./types";

export const tauriChannel: Channel = {
  call: (method, request) => invoke("call", { method, request }),
  async listen(onEvent, onConnection) {
    await listen<Event>("event", ({ payload }) => onEvent(payload));
    onConnection("connected");
  },
  pickFolder: () => invoke("pick_folder"),
  openUrl: (url) => invoke("open_url", { url }),
};
